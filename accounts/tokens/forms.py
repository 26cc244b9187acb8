from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import ConfirmPasswordForm


class TokenForm(ConfirmPasswordForm):
    name = forms.CharField(label=_("What the token is for"), max_length=40)
    field_order = ["name", "password"]

    def clean_name(self) -> Any:
        """This also keeps a form that is sent twice from making two."""
        name = self.cleaned_data["name"]
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError(gettext("You already have a token of that name."))
        return name

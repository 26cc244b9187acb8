from typing import Any

from allauth.account import forms as allauth_forms
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.models import Player

_NAME_ATTRIBUTES = {"autocapitalize": "none", "spellcheck": "false", "autofocus": True}


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(_NAME_ATTRIBUTES)


class SignupForm(allauth_forms.SignupForm):
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(_NAME_ATTRIBUTES)
        hints = {
            "username": gettext("Other players see this name. Turkish letters are welcome."),
            "password1": gettext("At least 8 characters, not all digits, and not a common one."),
            "email": gettext("Without one, a forgotten password cannot be reset."),
        }
        for name, hint in hints.items():
            self.fields[name].help_text = hint

    def try_save(self, request: HttpRequest) -> tuple[Player | None, Any]:
        """Two requests for one name, as from a double click, can both pass validation."""
        try:
            return super().try_save(request)
        except IntegrityError:
            if not Player.objects.named(self.cleaned_data["username"]).exists():
                raise
        messages.error(request, gettext("That name has just been taken. If it was you, sign in."))
        return None, redirect("account_login")


class ConfirmPasswordForm(allauth_forms.ReauthenticateForm):
    """Wrong guesses here count against the limit on failed sign-ins."""

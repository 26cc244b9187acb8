from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lobby.staff.models import DETAILS_LENGTH, Report


class Paragraphs(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    category = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=Report.Category.choices,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose what is wrong.")},
    )
    details = Paragraphs(
        label=_("Anything that staff should know (optional)"),
        required=False,
        max_length=DETAILS_LENGTH,
        widget=forms.Textarea(attrs={"rows": 2}),
    )

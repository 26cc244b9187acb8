"""Form fields that forgive ordinary variations, and quote a value that they cannot read."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext

from accounts.numbers import read_whole

LARGEST = 999_999_999


def _quoted(value: str) -> str:
    return Truncator(value).chars(30)


class WholeField(forms.Field):
    """1000, 1.000 and 1,000 are all a thousand."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        if not text:
            return None
        number = read_whole(text)
        if number is None or number > LARGEST:
            problem = gettext("“%(value)s” is not a whole number from 0 to 999,999,999.")
            raise ValidationError(problem % {"value": _quoted(text)})
        return number


class WordField(forms.ChoiceField):
    """One of the choices, in any letter case. A number is given as a number."""

    def to_python(self, value: Any) -> Any:
        text = str("" if value is None else value).strip().lower()
        return text if (number := read_whole(text)) is None else number

    def validate(self, value: str | int) -> None:
        if value != "" and not self.valid_value(value):
            choices = ", ".join(str(key) for key, _label in self.choices if key != "")  # type: ignore[misc,union-attr]
            problem = gettext("“%(value)s” is not one of these: %(choices)s.")
            raise ValidationError(problem % {"value": _quoted(str(value)), "choices": choices})


class SwitchField(forms.Field):
    """A checkbox that names a value which is neither yes nor no."""

    def to_python(self, value: Any) -> bool | None:
        text = str(value or "").strip().lower()
        if text in ("1", "on", "true", "yes"):
            return True
        if text in ("", "0", "off", "false", "no"):
            return None
        raise ValidationError(gettext("“%(value)s” is not 1 or 0.") % {"value": _quoted(text)})

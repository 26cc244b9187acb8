from datetime import timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib.auth.models import Group
from django.forms.models import fields_for_model
from django.utils.translation import gettext_lazy as _

from accounts.numbers import read_whole
from games.models import SiteStatus
from lobby.staff.groups import role_name
from lobby.staff.models import REASON_LENGTH
from lobby.staff.services.roles import SUPERUSER_ROLE, roles_of

MOST_GOLD = 1_000_000


class GoldField(forms.IntegerField):
    """Reads 1000, 1.000, 1,000 and 1 000 alike, and refuses a fraction."""

    widget = forms.TextInput(attrs={"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        number = read_whole(str(value or ""))
        return super().to_python(value) if number is None else number


class ReasonForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    reason = forms.CharField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        error_messages={"required": _("Give a reason.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["reason"] = self.fields.pop("reason")  # Asked last.

    @classmethod
    def initial_for(cls, record: Any) -> dict[str, Any]:
        return {}


class EditForm(ReasonForm):
    """Remembers what it first showed, so that an older tab changes only what was edited in it."""

    shown = forms.JSONField(widget=forms.HiddenInput, required=False)

    def clean_shown(self) -> dict[str, Any]:
        shown = self.cleaned_data["shown"]
        return shown if isinstance(shown, dict) else {}


class GoldForm(ReasonForm):
    amount = GoldField(label=_("Amount"), min_value=1, max_value=MOST_GOLD)


class DurationForm(ReasonForm):
    duration = forms.TypedChoiceField(
        label=_("For how long"),
        choices=[
            (1, _("An hour")),
            (24, _("A day")),
            (3 * 24, _("Three days")),
            (7 * 24, _("A week")),
            (30 * 24, _("30 days")),
            (365 * 24, _("A year")),
        ],
        coerce=lambda hours: timedelta(hours=int(hours)),
        initial=24,
    )


class RolesField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, obj: Group) -> str:
        return role_name(obj)


class RolesForm(EditForm):
    groups = RolesField(
        Group.objects.order_by("name"),
        label=_("Groups"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    superuser = forms.BooleanField(label=_("Superuser: may do everything"), required=False)

    @classmethod
    def initial_for(cls, record: Any) -> dict[str, Any]:
        shown = dict.fromkeys(Group.objects.values_list("name", flat=True), False)
        shown |= {SUPERUSER_ROLE: False} | dict.fromkeys(roles_of(record), True)
        groups = list(record.groups.all())
        return {"groups": groups, "superuser": record.is_superuser, "shown": shown}


class SiteStatusForm(EditForm):
    COLUMNS = ("notice", "notice_tr", "tables_stopped")

    notice, notice_tr, tables_stopped = fields_for_model(SiteStatus, COLUMNS).values()

    @classmethod
    def initial_for(cls, record: Any) -> dict[str, Any]:
        shown = {column: getattr(record, column) for column in cls.COLUMNS}
        return {**shown, "shown": shown}

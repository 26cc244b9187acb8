"""An admin action: a button on a record's page, a form that asks why, and a service."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.signed_in import player_of
from lobby.staff.admin.forms import ReasonForm
from lobby.staff.services.log import ALREADY_DONE, ActionRequest, may_act_on

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


SUPERUSER = None


@dataclass(frozen=True)
class AdminAction:
    slug: str
    label: "StrOrPromise"
    explanation: "StrOrPromise"
    permission: str | None
    service: Callable[..., None]
    form: type[ReasonForm] = ReasonForm
    # Only hides the button. The service must check again, since the page may be stale.
    applies_to: Callable[[Any], bool] = bool
    is_destructive: bool = False

    def is_allowed(self, staff: Player, record: Any) -> bool:
        player = record if isinstance(record, Player) else getattr(record, "player", None)
        if player and not may_act_on(staff, player):
            return False
        return staff.has_perm(self.permission) if self.permission else staff.is_superuser

    def run(self, request: HttpRequest, record: Any, form: ReasonForm) -> bool:
        """Call the service with a valid form. False leaves the refusal among the form's errors."""
        details = dict(form.cleaned_data)
        asked = ActionRequest(player_of(request), details.pop("reason"), details.pop("key"))
        try:
            self.service(asked, record, **details)
        except Refusal as refusal:
            if refusal.reason != ALREADY_DONE:
                form.add_error(None, refusal.text)
                return False
            messages.warning(request, refusal.text)
        else:
            done = _("Done and logged: %(action)s (%(record)s).")
            messages.success(request, done % {"action": self.label, "record": record})
        return True

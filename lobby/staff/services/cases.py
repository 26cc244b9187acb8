"""Verdicts on reports and flags."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.refusal import Refusal
from lobby.staff.models import Case
from lobby.staff.services.log import ActionRequest, log_action


@transaction.atomic
def close_case(request: ActionRequest, case: Case, *, status: str) -> None:
    verdict = log_action(request, case.CLOSING, player=case.player, detail=f"#{case.pk} {status}")
    still_open = type(case)._default_manager.filter(pk=case.pk, status=Case.Status.OPEN)
    if not still_open.update(status=status, verdict=verdict):
        raise Refusal("case_closed", _("Someone has already closed this."))

"""Verdicts on reports and farming flags."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.refusal import Refusal
from lobby.staff.models import Case, Flag, Report, StaffAction
from lobby.staff.services.log import ActionRequest, log_action


@transaction.atomic
def close_case(request: ActionRequest, case: Report | Flag, *, status: str) -> None:
    is_report = isinstance(case, Report)
    kind = StaffAction.Kind.CLOSE_REPORT if is_report else StaffAction.Kind.CLOSE_FLAG
    verdict = log_action(request, kind, player=case.player, detail=f"#{case.pk} {status}")
    still_open = type(case).objects.filter(pk=case.pk, status=Case.Status.OPEN)
    if not still_open.update(status=status, verdict=verdict):
        raise Refusal("case_closed", _("Someone has already closed this."))

"""The staff log, and who may act on whom."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.models import Table
from lobby.staff.models import StaffAction

ALREADY_DONE = "already_done"


@dataclass(frozen=True)
class ActionRequest:
    """Who asks for an action, and why. The key comes from the form, to recognise a repeat."""

    staff: Player
    reason: str
    key: UUID


def may_act_on(staff: Player, player: Player) -> bool:
    """Only a superuser acts on staff, which also keeps the others from favouring themselves."""
    return staff.is_superuser or not (player.is_staff or player.is_superuser)


def check_may_act_on(staff: Player, player: Player) -> None:
    if not may_act_on(staff, player):
        raise Refusal("staff_protected", _("Only a superuser can act on a member of staff."))


def log_action(
    request: ActionRequest,
    kind: str,
    *,
    player: Player | None = None,
    table: Table | None = None,
    detail: str = "",
) -> StaffAction:
    """Call this first in the transaction: it refuses a repeat, and is rolled back on failure."""
    if not request.reason.strip():
        raise Refusal("no_reason", _("Give a reason."))
    if player:
        check_may_act_on(request.staff, player)
    entry = {"staff": request.staff, "kind": kind, "reason": request.reason, "detail": detail}
    action, is_new = StaffAction.objects.get_or_create(
        key=request.key, defaults={**entry, "player": player, "table": table}
    )
    if not is_new:
        raise Refusal(ALREADY_DONE, _("This form had already been sent. It acted only once."))
    return action

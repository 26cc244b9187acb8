"""Mutes, suspensions and bans."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import participation
from accounts.models import Player
from accounts.refusal import Refusal
from accounts.sessions import close_sockets
from games.table.services import lock_players
from lobby.staff.models import StaffAction
from lobby.staff.services.log import ActionRequest, log_action
from lobby.staff.standing import announce_standing

Kind = StaffAction.Kind


@transaction.atomic
def mute(request: ActionRequest, player: Player, *, duration: timedelta) -> None:
    _change(request, Kind.MUTE, player, muted_until=timezone.now() + duration)


@transaction.atomic
def unmute(request: ActionRequest, player: Player) -> None:
    _change(request, Kind.UNMUTE, player, muted_until=None)


@transaction.atomic
def suspend(request: ActionRequest, player: Player, *, duration: timedelta) -> None:
    _change(request, Kind.SUSPEND, player, suspended_until=timezone.now() + duration)
    participation.withdraw(player.pk)


@transaction.atomic
def unsuspend(request: ActionRequest, player: Player) -> None:
    _change(request, Kind.UNSUSPEND, player, suspended_until=None)


@transaction.atomic
def ban(request: ActionRequest, player: Player) -> None:
    _change(request, Kind.BAN, player, is_active=False)
    participation.withdraw(player.pk)
    close_sockets(player.pk)


@transaction.atomic
def unban(request: ActionRequest, player: Player) -> None:
    _change(request, Kind.UNBAN, player, is_active=True)


def _change(
    request: ActionRequest, kind: Kind, player: Player, **columns: datetime | bool | None
) -> None:
    ends = [f"→ {at:%Y-%m-%d %H:%M} UTC" for at in columns.values() if isinstance(at, datetime)]
    log_action(request, kind, player=player, detail="".join(ends))
    if player == request.staff:
        raise Refusal("not_yourself", _("You cannot do this to your own account."))
    lock_players(player.pk)
    if not Player.objects.filter(pk=player.pk, deleted_at=None).update(**columns):
        raise Refusal("account_deleted", _("This account has been deleted."))
    player.refresh_from_db()
    announce_standing(player)

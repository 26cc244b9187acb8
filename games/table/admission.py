"""Who may sit at a table."""

from django.conf import settings
from django.db.models import Q

from accounts.models import Block, Player
from games.models import Seat, SiteStatus, Table
from games.table.change import Change
from games.table.refusals import refusal
from games.table.seats import active_seats


def check_table_takes_seats(change: Change) -> None:
    if change.table.status != Table.Status.OPEN:
        raise refusal("table_full" if change.table.status in Table.LIVE else "table_closed")
    # A tournament under way is played out: its players would lose by not coming.
    exempt = change.table.is_demo or change.state.is_arranged
    if not exempt and SiteStatus.current().tables_stopped:
        raise refusal("tables_stopped")


def locked_player(player_id: int) -> Player:
    """Locked, so that a ban or deletion either sees this seat or is seen here."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def check_may_sit(change: Change, player: Player, *, against_bot: bool = False) -> None:
    terms, state = change.table.terms, change.state
    if not player.may_play:
        raise refusal("may_not_play")
    if player.is_guest and (terms.stake or terms.is_daily or not (against_bot or terms.private)):
        raise refusal("needs_account")
    others = [occupant.player_id for occupant in state.occupants if occupant.player_id]
    if player.is_program:
        if terms.stake:
            raise refusal("programs_play_free")
        invited = terms.private or player.pk in state.reserved
        if not invited and Player.objects.filter(pk__in=others, is_program=False).exists():
            raise refusal("program_not_chosen")
    either_way = Q(player=player, blocked__in=others) | Q(blocked=player, player__in=others)
    if others and not state.is_arranged and Block.objects.filter(either_way).exists():
        raise refusal("blocked")
    limit = settings.TAVLA_DAILY_TABLES
    if terms.is_daily and active_seats(player.pk).filter(kind=Seat.Kind.DAILY).count() >= limit:
        raise refusal("too_many_daily", limit=limit)

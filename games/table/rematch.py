"""Agreeing on a rematch. `services.offer_rematch` opens the new table."""

from django.conf import settings
from django.db.models import Q

from accounts.models import Block, Player
from accounts.wallet import ledger
from games.models import Seat, Table
from games.table import commands
from games.table.change import Change
from games.table.refusals import refusal
from games.table.state import Wait


def offer(change: Change, command: commands.OfferRematch) -> None:
    seat = change.seat_of(command.player_id)
    change.expect(Table.Status.FINISHED)
    state = change.state
    if state.deadline is not None and state.deadline <= change.now:
        withdraw(change)
    if state.rematch_id or state.at(seat).ready:
        raise refusal("stale")
    if state.is_arranged:
        raise refusal("rematch_impossible")
    check_may_offer(command.player_id, state.at(1 - seat).player_id, change.table.stake)
    state.at(seat).ready, state.rematch_off = True, ""
    change.wait_for(Wait.REMATCH, settings.TAVLA_REMATCH_SECONDS)
    change.record("rematch_offer", seat=seat)


def check_may_offer(player_id: int, other_id: int | None, stake: int) -> None:
    """Sitting down checks all this again, under locks. Raises Refusal."""
    players = Player.objects.in_bulk([player_id, other_id or player_id])
    if not players[player_id].may_play:
        raise refusal("may_not_play")
    if stake and (balance := ledger.wallet_of(player_id).balance) < stake:
        raise ledger.not_enough_gold(stake, balance)
    if other_id is None:
        return
    either_way = Q(player=player_id, blocked=other_id) | Q(player=other_id, blocked=player_id)
    if not players[other_id].may_play or Block.objects.filter(either_way).exists():
        raise refusal("rematch_impossible")


def decline(change: Change, command: commands.DeclineRematch) -> None:
    seat = change.seat_of(command.player_id)
    if change.state.wait != Wait.REMATCH:
        raise refusal("stale")
    withdraw(change, "withdrawn" if change.state.at(seat).ready else "declined")


def withdraw(change: Change, why: str = "expired") -> None:
    change.state.rematch_off = why
    for occupant in change.state.occupants:
        occupant.ready = False
    change.wait_for(Wait.NOTHING)
    change.record("rematch_off")


def link(change: Change, command: commands.LinkRematch) -> None:
    """Sent to each of the two tables, naming the other."""
    if change.table.status in Table.LIVE:
        change.state.rematch_of = command.table_id
        change.record("rematch_of", table=command.table_id)
        return
    muting = Seat.objects.filter(table=change.table, mutes_chat=True).values("player")
    Seat.objects.filter(table=command.table_id, player__in=muting).update(mutes_chat=True)
    change.state.rematch_id = command.table_id
    change.wait_for(Wait.NOTHING)
    change.record("rematch", table=command.table_id)

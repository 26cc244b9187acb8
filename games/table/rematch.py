"""Agreeing on a rematch. `services.offer_rematch` opens the new table."""

from django.conf import settings

from games.models import Table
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
    state.at(seat).ready = True
    change.wait_for(Wait.REMATCH, settings.TAVLA_REMATCH_SECONDS)
    change.record("rematch_offer", seat=seat)


def decline(change: Change, command: commands.DeclineRematch) -> None:
    change.seat_of(command.player_id)
    if change.state.wait != Wait.REMATCH:
        raise refusal("stale")
    withdraw(change)


def withdraw(change: Change) -> None:
    for occupant in change.state.occupants:
        occupant.ready = False
    change.wait_for(Wait.NOTHING)
    change.record("rematch_off")


def link(change: Change, command: commands.LinkRematch) -> None:
    change.state.rematch_id = command.table_id
    change.wait_for(Wait.NOTHING)
    change.record("rematch", table=command.table_id)

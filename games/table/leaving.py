"""The ways that a table ends other than on the score."""

from games.models import Table
from games.table import commands, flow
from games.table.change import Change
from games.table.finishing import finish
from games.table.refusals import refusal
from games.table.seating import unseat


def stand(change: Change, command: commands.Stand) -> None:
    seat = change.seat_of(command.player_id)
    if change.table.status == Table.Status.PLAYING:
        raise refusal("already_started")
    change.expect(Table.Status.OPEN, Table.Status.STARTING)
    unseat(change, [seat])


def forfeit(change: Change, command: commands.Forfeit) -> None:
    seat = change.seat_of(command.player_id)
    change.expect(Table.Status.PLAYING)
    finish(change, Table.End.FORFEIT, 1 - seat)


def claim(change: Change, command: commands.Claim) -> None:
    seat = change.seat_of(command.player_id)
    change.expect(Table.Status.PLAYING)
    if not change.state.may_claim(seat, change.now):
        raise refusal("cannot_claim")
    finish(change, Table.End.CLAIM, seat)


def remove(change: Change, command: commands.Remove) -> None:
    seat = change.state.seat_of(command.player_id)
    if seat is None or change.table.status not in Table.LIVE:
        return
    if change.table.status == Table.Status.PLAYING:
        finish(change, Table.End.FORFEIT, 1 - seat)
    else:
        unseat(change, [seat])


def abandon(change: Change, command: commands.Abandon) -> None:
    seat = change.state.seat_of(command.player_id)
    if seat is None or change.table.status not in Table.LIVE:
        return
    if not flow.is_paused_for(change, seat):
        raise refusal("already_seated")
    finish(change, Table.End.ABANDONED, None)


def void(change: Change, command: commands.Void) -> None:
    change.expect(*Table.LIVE)
    change.state.void_reason = command.reason
    change.record("voided", reason=command.reason)
    if change.table.status == Table.Status.PLAYING:
        finish(change, Table.End.VOID, None)
    else:
        unseat(change, [seat for seat, occupant in enumerate(change.state.seats) if occupant])

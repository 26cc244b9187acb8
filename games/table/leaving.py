"""The ways that a table ends other than on the score."""

from games.models import Table
from games.table import commands, waiting
from games.table.change import Change
from games.table.finishing import finish
from games.table.refusals import refusal
from games.table.state import Wait


def stand(change: Change, command: commands.Stand) -> None:
    seat = change.seat_of(command.player_id)
    _check_not_started(change)
    waiting.leave(change, [seat], Table.Closing.LEFT)


def decline(change: Change, command: commands.Decline) -> None:
    if command.player_id not in change.state.reserved:
        raise refusal("not_challenged")
    _check_not_started(change)
    change.table.reservations.filter(player=command.player_id).update(declined_at=change.at)
    _give_up_reservation(change, command.player_id, Table.Closing.DECLINED)


def cancel(change: Change, command: commands.Cancel) -> None:
    _check_not_started(change)
    waiting.close(change, Table.Closing.CANCELLED)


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
    seat, status = change.state.seat_of(command.player_id), change.table.status
    if status not in Table.LIVE:
        return
    if seat is not None and status == Table.Status.PLAYING:
        finish(change, Table.End.FORFEIT, 1 - seat)
    elif command.player_id in change.state.reserved:
        _give_up_reservation(change, command.player_id, Table.Closing.CANCELLED)
    elif seat is not None:
        waiting.leave(change, [seat], Table.Closing.LEFT)


def abandon(change: Change, command: commands.Abandon) -> None:
    state, seat = change.state, change.state.seat_of(command.player_id)
    if seat is None or change.table.status not in Table.LIVE:
        return
    if not (command.even_in_play or state.at(seat).away or state.wait == Wait.RETURN):
        raise refusal("already_seated")
    if change.table.status == Table.Status.PLAYING:
        finish(change, Table.End.ABANDONED, None)
    else:
        waiting.close(change, Table.Closing.LEFT)


def void(change: Change, command: commands.Void) -> None:
    change.expect(*Table.LIVE)
    change.state.void_reason = command.reason
    change.record("voided", reason=command.reason)
    if change.table.status == Table.Status.PLAYING:
        finish(change, Table.End.VOID, None)
    else:
        waiting.close(change, Table.Closing.CANCELLED)


def _check_not_started(change: Change) -> None:
    if change.table.status == Table.Status.PLAYING:
        raise refusal("already_started")
    change.expect(Table.Status.OPEN, Table.Status.STARTING)


def _give_up_reservation(change: Change, player_id: int, closing: Table.Closing) -> None:
    if change.state.is_arranged:
        change.state.came = [kept_for != player_id for kept_for in change.state.reserved]
        closing = Table.Closing.ABSENT
    waiting.close(change, closing)

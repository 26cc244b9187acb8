"""A table whose match has not started: how long it waits, and who keeps it when someone goes."""

import secrets

from django.conf import settings

from games.models import Seat, Table
from games.rules import dice
from games.table import commands, stakes
from games.table.change import Change
from games.table.state import Wait

HOST = 0


def lifetime(change: Change, live_seconds: float) -> float:
    return settings.TAVLA_DAILY_OPEN_SECONDS if change.table.terms.is_daily else live_seconds


def reopen(change: Change) -> None:
    """A new secret each time, since the server may have seen a seed for the old one."""
    secret = secrets.token_bytes(dice.SECRET_BYTES)
    change.set(status=Table.Status.OPEN, secret=secret.hex())
    change.state.commitment = dice.commitment(secret)
    for occupant in change.state.occupants:
        if not occupant.bot:
            occupant.seed, occupant.present = "", False
    wait_for_players(change)
    change.record("opened", commitment=change.state.commitment)


def wait_for_players(change: Change) -> None:
    state = change.state
    seconds = lifetime(change, settings.TAVLA_OPEN_TABLE_SECONDS)
    if state.expires_at:
        seconds = max(0, state.expires_at - change.now)
    # Not coming to an arranged match loses it, so that wait is one that an outage restarts.
    change.wait_for(Wait.SEEDS if state.is_arranged else Wait.OPPONENT, seconds)


def extend_arrival(change: Change, command: commands.ExtendArrival) -> None:
    change.expect(Table.Status.OPEN, Table.Status.STARTING)
    state = change.state
    state.expires_at = state.deadline = max(state.deadline or 0, change.now) + command.seconds
    change.record("extended", seconds=command.seconds)


def time_is_up(change: Change) -> None:
    state, is_full = change.state, all(change.state.seats)
    if state.is_arranged:
        state.came = [bool(o and (o.present or not is_full)) for o in state.seats]
        close(change, Table.Closing.ABSENT)
    elif not is_full:
        close(change, Table.Closing.EXPIRED)
    elif _is_invitation(change) and not state.has_bot:
        # Whoever is missing, the friend stands: the inviter keeps the table and its link.
        _unseat(change, [1 - HOST])
        reopen(change)
    else:
        absent = [index for index, occupant in enumerate(state.occupants) if not occupant.present]
        leave(change, absent, Table.Closing.ABSENT)


def leave(change: Change, seats: list[int], closing: Table.Closing) -> None:
    """The table reopens for whoever is left, unless it was made for those who go."""
    state = change.state
    stays = any(o and o.player_id for index, o in enumerate(state.seats) if index not in seats)
    if state.is_arranged:
        change.table.reservations.filter(index__in=seats).update(is_pending=True)
    elif not stays or any(state.reserved) or (_is_invitation(change) and HOST in seats):
        return close(change, closing)
    _unseat(change, seats)
    reopen(change)


def close(change: Change, closing: Table.Closing) -> None:
    _unseat(change, [index for index, occupant in enumerate(change.state.seats) if occupant])
    if any(change.state.reserved):
        change.table.reservations.update(is_pending=False)
    change.set(status=Table.Status.CLOSED, closing=closing, finished_at=change.at)
    change.wait_for(Wait.NOTHING)
    change.record("closed", closing=closing)


def _is_invitation(change: Change) -> bool:
    host = change.state.seats[HOST]
    return bool(change.table.invitation and host and host.player_id == change.table.host_id)


def _unseat(change: Change, seats: list[int]) -> None:
    state = change.state
    leaving = [state.at(seat) for seat in seats]
    Seat.objects.filter(pk__in=[occupant.seat_id for occupant in leaving]).delete()
    stakes.refund(change.table, leaving)
    for seat in seats:
        change.record("unseated", seat=seat, player=state.at(seat).player_id)
        state.seats[seat] = None

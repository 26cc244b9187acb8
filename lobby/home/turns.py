"""The daily matches in which it is a player's turn."""

from django.template.loader import render_to_string

from games.models import Seat, Table
from games.table import seats
from games.table.state import TableState, Wait


def is_my_turn(status: str, state: TableState, player_id: int) -> bool:
    """Before the first roll, a table waits for whoever has not yet opened its page."""
    seat = state.seat_of(player_id)
    if seat is None:
        return False
    if status == Table.Status.STARTING:
        return not state.at(seat).present
    return state.wait == Wait.PLAYER and state.match.mover == seat


def daily_turns(player_id: int) -> list[str]:
    """Their tables' ids, with the least time left first."""
    daily = seats.active_seats(player_id).filter(kind=Seat.Kind.DAILY).order_by("table__due_at")
    return [
        table_id
        for table_id, status, state in daily.values_list("table", "table__status", "table__state")
        if is_my_turn(status, TableState.from_json(state), player_id)
    ]


def render_count(player_id: int) -> str:
    """For the header."""
    return render_to_string("lobby/home/_daily_turns.html", {"turns": len(daily_turns(player_id))})

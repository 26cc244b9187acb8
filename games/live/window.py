"""The window over the board before a match, between games and at the end."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from games.models import BotLevel, Table
from games.table.state import Wait

if TYPE_CHECKING:
    from games.live.view import TableView

TEMPLATES = {
    Table.Status.OPEN: "open",
    Table.Status.STARTING: "starting",
    Table.Status.PLAYING: "game_over",
    Table.Status.FINISHED: "match_over",
    Table.Status.CLOSED: "closed",
}


def render_window(view: "TableView") -> str:
    name = TEMPLATES[Table.Status(view.snapshot.status)]
    with translation.override(view.language):
        return render_to_string(f"games/table/windows/{name}.html", _context(view))


def _context(view: "TableView") -> dict[str, Any]:
    table, state, match, seat = view.snapshot, view.state, view.match, view.seat
    winner = match.result.winner if view.phase == "game-over" and match.result else table.winner
    sides = [
        {"name": view.name(index), "score": match.score[index], "needs": match.away(index)[0]}
        for index in (view.white, 1 - view.white)
    ]
    return {
        "table": table,
        "match": match,
        "opening": Table.Opening(match.opening).label,
        "seat": seat,
        "signed_in": view.viewer.player_id is not None,
        "me": None if seat is None else state.seats[seat],
        "other": None if seat is None else state.seats[1 - seat],
        "sides": sides,
        "decided": winner is not None,
        "won": winner is not None and winner == seat,
        "winner_name": "" if winner is None else view.name(winner),
        "loser_name": "" if winner is None else view.name(1 - winner),
        "payout": 2 * table.stake - table.fee,
        "profit": table.stake - table.fee,
        "levels": BotLevel.choices,
        "bot_limit": settings.TAVLA_BOT_MAX_STAKE,
        "offer_open": state.wait == Wait.REMATCH,
        "clock": view.clock(),
    }

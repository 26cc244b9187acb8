"""The window over the board before a match, between games and at the end."""

from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from games.live.cards import Cards
from games.live.view import TableView
from games.models import BotLevel, Table
from games.table.state import Wait

TEMPLATES = {
    Table.Status.OPEN: "open",
    Table.Status.STARTING: "starting",
    Table.Status.PLAYING: "game_over",
    Table.Status.FINISHED: "match_over",
    Table.Status.CLOSED: "closed",
}


def render_window(view: TableView, cards: Cards, language: str, *, clock: str) -> str:
    template = f"games/table/windows/{TEMPLATES[Table.Status(view.status)]}.html"
    with translation.override(language):
        return render_to_string(template, {**_context(view, cards), "clock": clock})


def _context(view: TableView, cards: Cards) -> dict[str, Any]:
    match = view.match
    winner = match.result.winner if view.phase == "game-over" and match.result else view.winner
    sides = [
        {"name": cards[seat].name, "score": match.score[seat], "needs": match.away(seat)[0]}
        for seat in (view.white, 1 - view.white)
    ]
    return {
        "view": view,
        "match": match,
        "opening": Table.Opening(match.opening).label,
        "me": view.me,
        "card": None if view.seat is None else cards[view.seat],
        "sides": sides,
        "decided": winner is not None,
        "won": winner is not None and winner == view.seat,
        "winner_name": "" if winner is None else cards[winner].name,
        "loser_name": "" if winner is None else cards[1 - winner].name,
        "payout": 2 * view.stake - view.fee,
        "profit": view.stake - view.fee,
        "levels": BotLevel.choices,
        "bot_limit": settings.TAVLA_BOT_MAX_STAKE,
        "offer_open": view.wait == Wait.REMATCH,
    }

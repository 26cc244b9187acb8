"""The engine's play on a player's behalf: a hint at a free bot table, or bearing off."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from accounts.live.database import in_database
from accounts.live.partials import cached_template
from games.board.spelling import spell_from
from games.live.view import view_of
from games.review.hints import record_hint
from games.rules import Play, Position
from games.rules.match import Match
from games.table import commands
from games.table.advancing import best_play
from games.table.refusals import refusal
from games.table.snapshot import Snapshot, load_snapshot

logger = logging.getLogger(__name__)

# One thread, so that hints can never crowd out the tables.
_executor = ThreadPoolExecutor(1, thread_name_prefix="hint")


async def hint_for(snapshot: Snapshot, *, player_id: int, turn: int) -> Play:
    _check(snapshot, player_id, turn, "hint")
    loop = asyncio.get_running_loop()
    play = await loop.run_in_executor(_executor, _best_play, snapshot.state.match)
    await in_database(record_hint, table_id=snapshot.id, turn=turn)
    return play


def render_hint(position: Position, play: Play, *, turn: int, language: str) -> str:
    return cached_template("games/table/hint.html", language).fill(
        turn=turn,
        steps=[list(step) for step in play.steps],
        play=spell_from(position, play.steps, language),
    )


def best_bear_off(*, table_id: str, player_id: int, turn: int) -> commands.Move:
    """Recorded as a hint, since the choice is not the player's and must not flatter them."""
    snapshot = load_snapshot(table_id)
    _check(snapshot, player_id, turn, "bear_off")
    play = _best_play(snapshot.state.match)
    record_hint(table_id=table_id, turn=turn)
    return commands.Move(player_id, turn, play.steps)


def _check(snapshot: Snapshot, player_id: int, turn: int, action: str) -> None:
    view = view_of(snapshot, player_id)
    if view.seat is None:
        raise refusal("not_seated")
    if action == "hint" and not view.allows_hints:
        raise refusal("no_hints")
    if turn != view.match.turn or view.phase not in ("roll", "move"):
        raise refusal("stale")
    if action not in view.actions:
        raise refusal("roll_first" if view.phase == "roll" else "cannot_bear_off")


@lru_cache(maxsize=256)
def _best_play(match: Match) -> Play:
    try:
        return best_play(match)
    except Exception:
        logger.exception("The evaluator failed on %s", match)
        raise refusal("hint_failed") from None

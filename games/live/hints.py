"""The Master bot's play, for a player at a free bot table."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial

from accounts.live.database import in_database
from accounts.live.partials import cached_template
from games.board.spelling import spell_from
from games.review.hints import record_hint
from games.rules import Play, Position
from games.table.advancing import best_play
from games.table.refusals import refusal
from games.table.snapshot import Snapshot
from games.table.state import Wait

logger = logging.getLogger(__name__)

# One thread, so that hints can never crowd out the tables.
_executor = ThreadPoolExecutor(1, thread_name_prefix="hint")
_best_play = lru_cache(maxsize=256)(best_play)


async def hint_for(snapshot: Snapshot, *, player_id: int, turn: int) -> Play:
    state, match = snapshot.state, snapshot.state.match
    seat = state.seat_of(player_id)
    if seat is None:
        raise refusal("not_seated")
    if not snapshot.allows_hints:
        raise refusal("no_hints")
    if (turn, seat) != (match.turn, match.mover) or state.wait not in (Wait.PLAYER, Wait.RETURN):
        raise refusal("stale")
    if match.dice is None:
        raise refusal("roll_first")
    try:
        play = await asyncio.get_running_loop().run_in_executor(_executor, _best_play, match)
    except Exception:
        logger.exception("The evaluator failed on a hint at table %s", snapshot.id)
        raise refusal("hint_failed") from None
    await in_database(partial(record_hint, table_id=snapshot.id, turn=turn))
    return play


def render_hint(position: Position, play: Play, *, turn: int, language: str) -> str:
    return cached_template("games/table/hint.html", language).fill(
        turn=turn,
        steps=[list(step) for step in play.steps],
        play=spell_from(position, play.steps, language),
    )

"""The lines under the board: what has just happened, and what happens next."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.safestring import SafeString

from accounts.live.partials import partial
from games.board.spelling import spell
from games.rules import BAR
from games.rules.graph import StepGraph, shortfall
from games.table.state import By

if TYPE_CHECKING:
    from games.live.view import TableView


def render_status(view: "TableView", graph: StepGraph | None) -> SafeString:
    return SafeString(_recap(view) + _prompt(view, graph) + _warning(view))


def _recap(view: "TableView") -> str:
    last, thrown, mover = view.state.last, view.state.opening_throw, view.match.mover
    if last is None:
        return partial(
            "games/table/status.html#start",
            view.language,
            mine=mover == view.seat,
            thrown=bool(thrown),
        ).fill(
            name=view.name(mover),
            game=view.match.game,
            high=max(thrown or [0]),
            low=min(thrown or [0]),
        )
    return partial(
        "games/table/status.html#recap",
        view.language,
        mine=last.seat == view.seat,
        moved=bool(last.steps),
        by_clock=last.by == By.CLOCK,
    ).fill(
        name=view.name(last.seat),
        dice=_dice(last.dice),
        play=spell(last.steps, last.hits, view.language),
    )


def _prompt(view: "TableView", graph: StepGraph | None) -> str:
    match = view.match
    lost = shortfall(match.position, match.dice, graph) if graph and match.dice else None
    return partial(
        "games/table/status.html#prompt",
        view.language,
        mine=match.mover == view.seat,
        wait=view.state.wait,
        rolled=match.dice is not None,
        by_clock=view.state.by == By.CLOCK,
        on_bar=match.position.mover[BAR] > 0,
        moves=graph.moves if graph else 0,
        lost=lost and lost[0],
        doubles=match.dice is not None and match.dice[0] == match.dice[1],
    ).fill(name=view.name(match.mover), dice=_dice(match.dice or ()), die=lost and lost[1])


def _warning(view: "TableView") -> str:
    if view.seat is None or not (me := view.state.at(view.seat)).timeouts:
        return ""
    warned = me.timeouts == settings.TAVLA_AWAY_AFTER_TIMEOUTS - 1
    return partial(
        "games/table/status.html#warning",
        view.language,
        away=me.away,
        warned=warned,
        pauses=view.snapshot.allows_hints,
    ).fill()


def _dice(dice: list[int] | tuple[int, ...]) -> str:
    return "-".join(map(str, sorted(dice, reverse=True)))

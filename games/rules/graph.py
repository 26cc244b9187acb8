"""A roll's legal steps as a graph, so that a board can stage a play without knowing the rules."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.moves import Dice, dice_to_play, is_hit, legal_plays, steps_with, take_step
from games.rules.position import BAR, CHECKERS, OFF, Position

COMPLETE = 0


class Edge(NamedTuple):
    source: int
    target: int
    die: int
    hit: bool
    node: int


class StepGraph(NamedTuple):
    """Every path from the last node to node 0 is a legal play. Equal nodes are stored once."""

    nodes: tuple[tuple[Edge, ...], ...]
    moves: int

    @property
    def start(self) -> tuple[Edge, ...]:
        return self.nodes[-1]


class Shortfall(StrEnum):
    """Why part of a roll cannot be played."""

    CANNOT_ENTER = "cannot_enter"
    BLOCKED = "blocked"
    LARGER_ONLY = "larger_only"


class _Search:
    """A class, since closures that call each other would be left for the garbage collector."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[Edge, ...], int] = {(): COMPLETE}
        self._seen: dict[tuple[Position, tuple[int, ...]], tuple[int, int]] = {}

    def longest(self, before: Position, left: tuple[int, ...]) -> tuple[int, list[Edge]]:
        most = 0
        edges: list[Edge] = []
        for die in dict.fromkeys(left):
            rest = left[1:] if die == left[0] else left[:1]
            for step in steps_with(before, die):
                moves, node = self._visit(take_step(before, step), rest) if rest else (0, COMPLETE)
                if moves + 1 > most:
                    most, edges = moves + 1, []
                if moves + 1 == most:
                    edges.append(Edge(*step, die, is_hit(before, step[1]), node))
        return most, edges

    def _visit(self, before: Position, left: tuple[int, ...]) -> tuple[int, int]:
        if (found := self._seen.get((before, left))) is None:
            moves, edges = self.longest(before, left)
            node = self.numbers.setdefault(tuple(edges), len(self.numbers))
            found = self._seen[before, left] = moves, node
        return found


def step_graph(position: Position, dice: Dice) -> StepGraph:
    search = _Search()
    moves, first = search.longest(position, dice_to_play(dice))
    if moves == 1:
        first = [edge for edge in first if edge.die == first[0].die]
    elif moves == 2 and position.mover[OFF] == CHECKERS - 1:
        first += _last_checker_shortcut(position, dice)
    return StepGraph((*search.numbers, tuple(first)), moves)


def _last_checker_shortcut(position: Position, dice: Dice) -> list[Edge]:
    results = [play.after for play in legal_plays(position, dice)]
    return [
        Edge(*step, max(dice), False, COMPLETE)
        for step in steps_with(position, max(dice))
        if step[1] == OFF and take_step(position, step) in results
    ]


def shortfall(position: Position, dice: Dice, graph: StepGraph) -> tuple[Shortfall, int] | None:
    """Why a die is lost, and which. None if all are played, or the game ends first."""
    order = dice_to_play(dice)
    if graph.moves == len(order) or (graph.moves and legal_plays(position, dice)[0].after.is_won):
        return None
    lost = order[1] if graph.moves and graph.start[0].die == order[0] else order[0]
    if len(order) == 2 and steps_with(position, lost):
        return Shortfall.LARGER_ONLY, lost
    still_on_bar = position.mover[BAR] > graph.moves
    return (Shortfall.CANNOT_ENTER if still_on_bar else Shortfall.BLOCKED), lost

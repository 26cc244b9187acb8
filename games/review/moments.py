"""A turn as the pages show it: its play in words, its verdict and its boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.analysis import Alternative, Grade, TurnAnalysis, grade
from games.board.render import Colour, Played, Throw, render_board
from games.log import Game, ReplayedTurn
from games.review import wording
from games.review.record import Record
from games.rules import Position, play_steps
from games.rules.graph import step_graph
from games.rules.notation import hits, write

Steps = Sequence[Sequence[int]]


def draw_board(position: Position, **shown: Any) -> SafeString:
    return render_board(position, language=get_language() or settings.LANGUAGE_CODE, **shown)


class Choice(NamedTuple):
    """One way to play the roll. `rank` is its place in the list, from 1."""

    rank: int
    notation: str
    steps: Steps
    arrows: str
    chance: float
    loss: float
    grade: Grade
    played: bool


@dataclass
class Moment:
    record: Record
    replayed: ReplayedTurn

    @property
    def number(self) -> int:
        return self.replayed.number

    @property
    def seat(self) -> int:
        return self.replayed.turn.seat

    @property
    def name(self) -> str:
        return self.record.names[self.seat]

    @property
    def notation(self) -> str:
        return wording.notation(self.replayed.before.position, self.replayed.turn.steps)

    @property
    def result(self) -> TurnAnalysis | None:
        return self.record.results[self.number - 1] if self.record.results else None

    @property
    def grade(self) -> Grade | None:
        """None for a turn that is no decision of the player's."""
        return grade(self.result["loss"]) if self.result and self.result["counts"] else None

    @property
    def is_error(self) -> bool:
        return self.grade in wording.GRADE_MARKS

    @cached_property
    def choices(self) -> list[Choice]:
        listed = self.result["alternatives"] if self.result else []
        return [self.choice(entry, rank) for rank, entry in enumerate(listed, 1)]

    def choice(self, entry: Alternative, rank: int = 0) -> Choice:
        steps, loss = entry["steps"], entry["loss"]
        written = wording.notation(self.replayed.before.position, steps)
        arrows = self.arrows(steps)
        return Choice(
            rank, written, steps, arrows, entry["chance"], loss, grade(loss), entry["played"]
        )

    def arrows(self, steps: Steps) -> str:
        """Steps as static/js/review/pointers.js reads them."""
        return write(self.replayed.before.position, wording.as_steps(steps), bar="25", off="0")

    def position_after(self, steps: Steps | None, side: int) -> Position:
        position = self.replayed.before.position
        if steps:
            position = play_steps(position, self.replayed.turn.dice, wording.as_steps(steps)).after
        return position if side == self.seat else position.flipped()

    def board_after(self, steps: Steps | None, side: int) -> SafeString:
        """With `side` as white. With no steps, the position before the play."""
        colour: Colour = "white" if side == self.seat else "black"
        dice, before = self.replayed.turn.dice, self.replayed.before.position
        return draw_board(
            self.position_after(steps, side),
            throw=Throw(dice, colour, "blocked" if self.replayed.turn.steps == () else "live"),
            played=Played(colour, steps, hits(before, wording.as_steps(steps))) if steps else None,
        )

    def picture(self, caption: str) -> SafeString:
        position, throw = self.replayed.before.position, Throw(self.replayed.turn.dice)
        return draw_board(position, throw=throw, caption=caption)

    def playable_board(self) -> SafeString:
        position, dice = self.replayed.before.position, self.replayed.turn.dice
        graph = step_graph(position, dice)
        return draw_board(position, throw=Throw(dice), graph=graph)


class GameSheet(NamedTuple):
    """A game's part of the score sheet."""

    number: int
    game: Game
    moments: list[Moment]
    winner_name: str
    score_after: tuple[int, int]

    @property
    def rows(self) -> list[tuple[Moment | None, Moment | None]]:
        """Seat 0's turns on the left, and seat 1's on the right."""
        gap = [None] if self.moments and self.moments[0].seat == 1 else []
        cells = [*gap, *self.moments]
        return list(zip_longest(cells[::2], cells[1::2]))


def moments(record: Record) -> list[Moment]:
    return [Moment(record, turn) for turn in record.turns]


def game_sheets(record: Record) -> list[GameSheet]:
    sheets, score, every = [], [0, 0], moments(record)
    for number, game in enumerate(record.log.games, 1):
        winner_name = ""
        if game.winner is not None:
            score[game.winner] += game.points
            winner_name = record.names[game.winner]
        own = [moment for moment in every if moment.replayed.game == number]
        sheets.append(GameSheet(number, game, own, winner_name, (score[0], score[1])))
    return sheets

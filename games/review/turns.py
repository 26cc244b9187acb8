"""A turn as the pages show it: its play in words, its verdict and its boards."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.analysis import Grade, TurnAnalysis, grade
from games.analysis.situation import Situation
from games.board.render import Colour, Played, Throw
from games.log import By, Game, ReplayedTurn
from games.review import wording
from games.review.choices import Choice, Steps, choices_of, draw_board
from games.review.reasons import Comparison, compare
from games.review.record import Record
from games.rules import Dice, Position, Step, play_steps
from games.rules.notation import hits


@dataclass
class ReviewedTurn:
    record: Record
    replayed: ReplayedTurn

    @property
    def number(self) -> int:
        return self.replayed.number

    @property
    def game(self) -> int:
        return self.replayed.game

    @property
    def seat(self) -> int:
        return self.replayed.turn.seat

    @property
    def dice(self) -> Dice:
        return self.replayed.turn.dice

    @property
    def steps(self) -> tuple[Step, ...] | None:
        return self.replayed.turn.steps

    @property
    def by(self) -> By | None:
        return self.replayed.turn.by

    @property
    def had_hint(self) -> bool:
        return self.replayed.before.turn in self.record.hinted_turns

    @cached_property
    def situation(self) -> Situation:
        return Situation.of(self.replayed.before)

    @property
    def name(self) -> str:
        return self.record.names[self.seat]

    @property
    def notation(self) -> str:
        return wording.notation(self.situation.position, self.steps)

    @property
    def result(self) -> TurnAnalysis | None:
        return self.record.results[self.number - 1] if self.record.results else None

    @property
    def loss(self) -> float:
        return self.result["loss"] if self.result else 0

    @property
    def grade(self) -> Grade | None:
        """None for a turn that is no decision of the player's."""
        return grade(self.loss) if self.result and self.result["counts"] else None

    @property
    def is_error(self) -> bool:
        return self.grade in wording.GRADE_MARKS

    @cached_property
    def choices(self) -> list[Choice]:
        return choices_of(self.situation, self.result["alternatives"] if self.result else [])

    @cached_property
    def why(self) -> Comparison | None:
        if not self.is_error:
            return None
        played = next(choice for choice in self.choices if choice.played)
        return compare(self.situation.position, played, self.choices[0])

    def position_after(self, steps: Steps | None, side: int) -> Position:
        position = self.situation.position
        if steps:
            position = play_steps(position, self.dice, wording.as_steps(steps)).after
        return position if side == self.seat else position.flipped()

    def board_after(self, steps: Steps | None, side: int) -> SafeString:
        """With `side` as white. With no steps, the position before the play."""
        colour: Colour = "white" if side == self.seat else "black"
        before = self.situation.position
        return draw_board(
            self.position_after(steps, side),
            throw=Throw(self.dice, colour, "blocked" if self.steps == () else "live"),
            played=Played(colour, steps, hits(before, wording.as_steps(steps))) if steps else None,
        )


class GameSheet(NamedTuple):
    """A game's part of the score sheet."""

    number: int
    game: Game
    turns: list[ReviewedTurn]
    winner_name: str
    score_after: tuple[int, int]

    @property
    def rows(self) -> list[tuple[ReviewedTurn | None, ReviewedTurn | None]]:
        """Seat 0's turns on the left, and seat 1's on the right."""
        gap = [None] if self.turns and self.turns[0].seat == 1 else []
        cells = [*gap, *self.turns]
        return list(zip_longest(cells[::2], cells[1::2]))


def reviewed_turns(record: Record) -> list[ReviewedTurn]:
    return [ReviewedTurn(record, turn) for turn in record.turns]


def game_sheets(record: Record) -> list[GameSheet]:
    sheets, score, every = [], [0, 0], reviewed_turns(record)
    for number, game in enumerate(record.log.games, 1):
        winner_name = ""
        if game.winner is not None:
            score[game.winner] += game.points
            winner_name = record.names[game.winner]
        own = [turn for turn in every if turn.game == number]
        sheets.append(GameSheet(number, game, own, winner_name, (score[0], score[1])))
    return sheets

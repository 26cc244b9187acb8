"""All that the best play depends on: the checkers, the roll and the score."""

from typing import NamedTuple

from games.bot.equity import SINGLE_GAME, Outcomes, outcomes
from games.rules import Dice, Position
from games.rules.match import Match, Opening


class Situation(NamedTuple):
    """`position` and `score` are seen by the side on roll. A `length` of 0 is a single game."""

    position: Position
    dice: Dice | None = None
    length: int = 0
    score: tuple[int, int] = (0, 0)
    opening: Opening = Opening.TURKISH
    # White is the side drawn at the bottom. It makes no difference to the play.
    black_on_roll: bool = False

    @classmethod
    def of(cls, match: Match) -> "Situation":
        score = match.score[match.mover], match.score[1 - match.mover]
        return cls(match.position, match.dice, match.length, score, match.opening)

    @property
    def roll(self) -> Dice:
        if self.dice is None:
            raise ValueError("the dice have not been rolled")
        return self.dice

    @property
    def points_needed(self) -> tuple[int, int]:
        return self.length - self.score[0], self.length - self.score[1]

    @property
    def worth(self) -> Outcomes:
        return outcomes(self.points_needed, self.opening) if self.length else SINGLE_GAME

    @property
    def seen_by_white(self) -> Position:
        return self.position.flipped() if self.black_on_roll else self.position

    @property
    def white_first_score(self) -> tuple[int, int]:
        return (self.score[1], self.score[0]) if self.black_on_roll else self.score

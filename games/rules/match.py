"""A match as a state machine. Dice arrive as arguments; every move returns a new match."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.rules.judge import play_steps
from games.rules.moves import Dice, Step
from games.rules.position import OFF, OPENING, Position, Side

LENGTHS = (3, 5, 7)


class Opening(StrEnum):
    TURKISH = "turkish"
    COMBINED = "combined"


class Phase(StrEnum):
    OPENING = "opening"
    ROLL = "roll"
    MOVE = "move"
    GAME_OVER = "game_over"
    OVER = "over"


class GameEnd(StrEnum):
    BORNE_OFF = "borne_off"
    RESIGNED = "resigned"
    UNFINISHED = "unfinished"


class GameResult(NamedTuple):
    winner: int
    points: int
    end: GameEnd


class WrongPhase(Exception):
    """The match is not at the moment that this action belongs to."""


class Match(NamedTuple):
    """`position` is seen by `mover`. `turn` counts through the whole match, so none repeats."""

    length: int
    opening: Opening = Opening.TURKISH
    max_games: int = 25
    score: tuple[int, int] = (0, 0)
    game: int = 1
    turn: int = 1
    phase: Phase = Phase.OPENING
    mover: int = 0
    position: Position = OPENING
    dice: Dice | None = None
    result: GameResult | None = None

    def seen_by(self, seat: int) -> Position:
        return self.position if seat == self.mover else self.position.flipped()

    def away(self, seat: int) -> tuple[int, int]:
        """The points that this seat and the other still need."""
        return max(0, self.length - self.score[seat]), max(0, self.length - self.score[1 - seat])

    @property
    def winner(self) -> int | None:
        """None until the match is over, and for a tie at the game cap."""
        if self.phase != Phase.OVER or self.score[0] == self.score[1]:
            return None
        return int(self.score[1] > self.score[0])

    def throw_opening(self, dice: Dice) -> "Match":
        """One die for each seat. After a tie the match is as it was."""
        self._expect(Phase.OPENING)
        if dice[0] == dice[1]:
            return self
        starter = int(dice[1] > dice[0])
        if self.opening == Opening.COMBINED:
            return self._replace(mover=starter, phase=Phase.MOVE, dice=dice)
        return self._replace(mover=starter, phase=Phase.ROLL)

    def roll(self, dice: Dice) -> "Match":
        self._expect(Phase.ROLL)
        return self._replace(phase=Phase.MOVE, dice=dice)

    def play(self, steps: Sequence[Step]) -> "Match":
        """Make the mover's play, which is empty when there is no move."""
        if self.phase != Phase.MOVE or self.dice is None:
            raise WrongPhase(self.phase)
        after = play_steps(self.position, self.dice, steps).after
        if after.is_won:
            return self._replace(position=after)._end_game(self.mover, GameEnd.BORNE_OFF)
        return self._replace(
            turn=self.turn + 1,
            phase=Phase.ROLL,
            mover=1 - self.mover,
            position=after.flipped(),
            dice=None,
        )

    def resign(self, seat: int) -> "Match":
        self._expect(Phase.ROLL, Phase.MOVE)
        return self._end_game(1 - seat, GameEnd.RESIGNED)

    def next_game(self) -> "Match":
        if self.phase != Phase.GAME_OVER or self.result is None:
            raise WrongPhase(self.phase)
        return self._replace(
            game=self.game + 1,
            phase=Phase.ROLL if self.opening == Opening.TURKISH else Phase.OPENING,
            mover=self.result.winner,
            position=OPENING,
            result=None,
        )

    def _end_game(self, winner: int, end: GameEnd) -> "Match":
        points = points_lost(self.seen_by(1 - winner).mover)
        first, second = self.score
        score = (first, second + points) if winner else (first + points, second)
        over = max(score) >= self.length or self.game >= self.max_games
        return self._replace(
            score=score,
            turn=self.turn + 1,
            phase=Phase.OVER if over else Phase.GAME_OVER,
            dice=None,
            result=GameResult(winner, points, end),
        )

    def _expect(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise WrongPhase(self.phase)


def points_lost(loser: Side) -> int:
    """A gammon while nothing is borne off. Tavla has no triple game."""
    return 1 if loser[OFF] else 2

"""What a game's outcomes are worth at a tavla match score: no cube, and never a triple."""

from functools import cache
from typing import NamedTuple

from games.bot.evaluator import Chances
from games.rules.match import Opening

PointsNeeded = tuple[int, int]

# How 12,000 self-play games ended for the side that started: the chance of 1 and of 2 points.
STARTER_WINS = {1: 0.377, 2: 0.145}
STARTER_LOSES = {1: 0.353, 2: 0.125}


@cache
def match_chance(mine: int, theirs: int, *, starting: bool | None, opening: Opening) -> float:
    """My chance of the match before a game. `starting` is None when the dice will decide."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    if starting is None:
        both = (match_chance(mine, theirs, starting=s, opening=opening) for s in (True, False))
        return sum(both) / 2
    wins, losses = (STARTER_WINS, STARTER_LOSES) if starting else (STARTER_LOSES, STARTER_WINS)
    worth = outcomes((mine, theirs), opening)
    return (
        wins[1] * worth.win
        + wins[2] * worth.win_gammon
        + losses[1] * worth.lose
        + losses[2] * worth.lose_gammon
    )


class Outcomes(NamedTuple):
    """My chance of the match after each way that the current game can end."""

    win: float
    win_gammon: float
    lose: float
    lose_gammon: float

    def match_chance(self, chances: Chances) -> float:
        return (
            self.lose
            + chances.win * (self.win - self.lose)
            + chances.win_gammon * (self.win_gammon - self.win)
            + chances.lose_gammon * (self.lose_gammon - self.lose)
        )

    def equity(self, chances: Chances) -> float:
        """The match chance rescaled so that a plain win is +1 and a plain loss is -1."""
        return 2 * (self.match_chance(chances) - self.lose) / (self.win - self.lose) - 1

    def chance_at(self, equity: float) -> float:
        """The match chance that an equity stands for."""
        return min(1.0, max(0.0, self.lose + (equity + 1) * (self.win - self.lose) / 2))


# A game outside any match: a gammon is worth exactly twice a plain game.
SINGLE_GAME = Outcomes(win=0.75, win_gammon=1.0, lose=0.25, lose_gammon=0.0)


@cache
def outcomes(needed: PointsNeeded, opening: Opening = Opening.TURKISH) -> Outcomes:
    mine, theirs = needed

    def after(points: int, *, won: bool) -> float:
        starting = won if opening == Opening.TURKISH else None
        score = (mine - points, theirs) if won else (mine, theirs - points)
        return match_chance(*score, starting=starting, opening=opening)

    return Outcomes(
        after(1, won=True), after(2, won=True), after(1, won=False), after(2, won=False)
    )

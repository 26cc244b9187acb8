"""What a game's outcomes are worth at a match score: no cube, and never a triple."""

from functools import cache, partial
from operator import mul
from typing import NamedTuple

from games.rules import DEFAULT_VARIANT
from games.rules.match import Opening

PointsNeeded = tuple[int, int]

# How self-play games ended for the side that started: won by 1 and by 2, lost by 1 and by 2.
STARTER_RESULTS = {
    "tavla": (0.377, 0.145, 0.353, 0.125),
    "hapis": (0.299, 0.233, 0.287, 0.181),
    "gulbahar": (0.306, 0.226, 0.298, 0.17),
}


class Chances(NamedTuple):
    """How the game ends for the side that has just moved. `win` includes `win_gammon`."""

    win: float
    win_gammon: float
    lose_gammon: float


@cache
def match_chance(
    mine: int,
    theirs: int,
    *,
    starting: bool | None,
    opening: Opening,
    variant: str = DEFAULT_VARIANT,
) -> float:
    """My chance of the match before a game. `starting` is None when the dice will decide."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    if starting is None:
        chance = partial(match_chance, mine, theirs, opening=opening, variant=variant)
        return (chance(starting=True) + chance(starting=False)) / 2
    results = STARTER_RESULTS[variant]
    shares = results if starting else (*results[2:], *results[:2])
    return sum(map(mul, shares, _after_a_result((mine, theirs), opening, variant)))


class Outcomes(NamedTuple):
    """My chance of the match after each way that the current game can end."""

    win: float
    win_gammon: float
    lose: float
    lose_gammon: float
    draw: float

    def match_chance(self, chances: Chances) -> float:
        return (
            self.lose
            + chances.win * (self.win - self.lose)
            + chances.win_gammon * (self.win_gammon - self.win)
            + chances.lose_gammon * (self.lose_gammon - self.lose)
        )

    def equity(self, chances: Chances) -> float:
        return self.equity_at(self.match_chance(chances))

    def equity_at(self, match_chance: float) -> float:
        """The match chance rescaled so that a plain win is +1 and a plain loss is -1."""
        return 2 * (match_chance - self.lose) / (self.win - self.lose) - 1

    def chance_at(self, equity: float) -> float:
        """The match chance that an equity stands for."""
        return min(1.0, max(0.0, self.lose + (equity + 1) * (self.win - self.lose) / 2))


# A game outside any match: a gammon is worth exactly twice a plain game.
SINGLE_GAME = Outcomes(win=0.75, win_gammon=1.0, lose=0.25, lose_gammon=0.0, draw=0.5)


@cache
def outcomes(
    needed: PointsNeeded, opening: Opening = Opening.TURKISH, variant: str = DEFAULT_VARIANT
) -> Outcomes:
    draw = match_chance(*needed, starting=None, opening=opening, variant=variant)
    return Outcomes(*_after_a_result(needed, opening, variant), draw=draw)


def _after_a_result(
    needed: PointsNeeded, opening: Opening, variant: str
) -> tuple[float, float, float, float]:
    mine, theirs = needed

    def after(points: int, *, won: bool) -> float:
        starting = won if opening == Opening.TURKISH else None
        score = (mine - points, theirs) if won else (mine, theirs - points)
        return match_chance(*score, starting=starting, opening=opening, variant=variant)

    return (after(1, won=True), after(2, won=True), after(1, won=False), after(2, won=False))

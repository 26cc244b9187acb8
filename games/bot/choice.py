"""Rank a roll's plays by the chance of winning the match, and pick one at a given level."""

import random
from typing import NamedTuple

from games.bot.equity import Outcomes, PointsNeeded, outcomes
from games.bot.evaluator import Chances, evaluator
from games.rules import Dice, Play, Position, legal_plays
from games.rules.match import Opening

# The deviation of the noise that each level adds to a play's unsearched equity.
NOISE = {"beginner": 0.25, "casual": 0.08, "strong": 0.0}
LEVELS = (*NOISE, "master")

# Master narrows the field twice, because a search costs twenty glances.
GLANCE_WIDTH = 6
GLANCE_MARGIN = 0.08
SEARCH_WIDTH = 3
SEARCH_MARGIN = 0.025
MOST_POINTS_NEEDED = 25


class Ranked(NamedTuple):
    play: Play
    chances: Chances
    equity: float


def rank(
    position: Position, plays: list[Play], worth: Outcomes, *, search: bool = False
) -> list[Ranked]:
    """The plays, best first, all judged at one depth."""
    judge = evaluator()
    judged = ((play, judge.chances(position, play.after, search=search)) for play in plays)
    return _best_first([Ranked(play, chances, worth.equity(chances)) for play, chances in judged])


def second_look(position: Position, ranked: list[Ranked], worth: Outcomes) -> list[Ranked]:
    """Unsearched plays ranked again, by the mean of their static chances and a glance ahead.

    The two tend to err in opposite directions, so the mean foretells a search better than either.
    """
    judge = evaluator()
    again = []
    for play, static, _ in ranked:
        pairs = zip(static, judge.glance(position, play.after), strict=True)
        chances = Chances(*((first + second) / 2 for first, second in pairs))
        again.append(Ranked(play, chances, worth.equity(chances)))
    return _best_first(again)


def contenders(ranked: list[Ranked]) -> list[Play]:
    """After a second look, the plays close enough to the top to be worth a search."""
    return [entry.play for entry in _near_top(ranked, SEARCH_WIDTH, SEARCH_MARGIN)]


def _near_top(ranked: list[Ranked], width: int, margin: float) -> list[Ranked]:
    return [entry for entry in ranked[:width] if entry.equity >= ranked[0].equity - margin]


def _best_first(ranked: list[Ranked]) -> list[Ranked]:
    return sorted(ranked, key=lambda entry: -entry.equity)


def choose_play(
    position: Position,
    dice: Dice,
    *,
    away: PointsNeeded = (5, 5),
    level: str = "master",
    opening: Opening = Opening.TURKISH,
    rng: random.Random | None = None,
) -> Play | None:
    """The bot's play, or None with no move. `away` is the points each side still needs."""
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    if not 1 <= min(away) <= max(away) <= MOST_POINTS_NEEDED:
        raise ValueError(f"each side must need from 1 to {MOST_POINTS_NEEDED} points, not {away!r}")
    position.check()  # The evaluator validates nothing.
    plays = legal_plays(position, dice)
    if len(plays) < 2:
        return plays[0] if plays else None
    worth = outcomes((away[0], away[1]), opening)
    ranked = rank(position, plays, worth)
    if level in NOISE:
        gauss = (rng or random).gauss
        return max(ranked, key=lambda entry: entry.equity + gauss(0, NOISE[level])).play
    close = _near_top(ranked, GLANCE_WIDTH, GLANCE_MARGIN)
    best = contenders(close if len(close) == 1 else second_look(position, close, worth))
    return best[0] if len(best) == 1 else rank(position, best, worth, search=True)[0].play

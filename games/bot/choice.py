"""Rank a roll's plays by the chance of winning the match, and pick one at a given level."""

import random
from typing import NamedTuple

from games.bot.equity import Away, Outcomes, outcomes
from games.bot.evaluator import Chances, evaluator
from games.rules import Dice, Play, Position, legal_plays
from games.rules.match import Opening

# The deviation of the noise that each level adds to a play's unsearched equity.
NOISE = {"beginner": 0.25, "casual": 0.08, "strong": 0.0}
LEVELS = (*NOISE, "master")

SEARCH_WIDTH = 5
SEARCH_MARGIN = 0.08
MAX_AWAY = 25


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
    ranked = [Ranked(play, chances, worth.equity(chances)) for play, chances in judged]
    return sorted(ranked, key=lambda entry: -entry.equity)


def contenders(ranked: list[Ranked]) -> list[Play]:
    """The plays close enough to the top to be worth a search."""
    floor = ranked[0].equity - SEARCH_MARGIN
    return [entry.play for entry in ranked[:SEARCH_WIDTH] if entry.equity >= floor]


def choose_play(
    position: Position,
    dice: Dice,
    *,
    away: Away = (5, 5),
    level: str = "master",
    opening: Opening = Opening.TURKISH,
    rng: random.Random | None = None,
) -> Play | None:
    """The bot's play, or None with no move. `away` is the points each side still needs."""
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    if not 1 <= min(away) <= max(away) <= MAX_AWAY:
        raise ValueError(f"each side must need from 1 to {MAX_AWAY} points, not {away!r}")
    position.check()  # The evaluator validates nothing.
    plays = legal_plays(position, dice)
    if len(plays) < 2:
        return plays[0] if plays else None
    worth = outcomes((away[0], away[1]), opening)
    ranked = rank(position, plays, worth)
    if level in NOISE:
        gauss = (rng or random).gauss
        return max(ranked, key=lambda entry: entry.equity + gauss(0, NOISE[level])).play
    best = contenders(ranked)
    return best[0] if len(best) == 1 else rank(position, best, worth, search=True)[0].play

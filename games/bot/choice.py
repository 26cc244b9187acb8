"""Rank a turn's plays by the chance of winning the match, and pick one at a given level."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from games.bot.batches import in_batches
from games.bot.decision import Decision, Depth
from games.bot.equity import Chances, PointsNeeded, outcomes
from games.bot.evaluator import chances_after, evaluator
from games.rules import (
    DEFAULT_VARIANT,
    OFF,
    Climb,
    Play,
    Position,
    ToPlay,
    Variant,
    dice_to_play,
    rules_of,
)
from games.rules.match import Match, Opening
from games.rules.position import HOME_TOP, pips
from games.rules.turns import MOST_DICE

LEVELS = ("beginner", "casual", "strong", "master")
# The deviation of the noise that a level adds to each play's unsearched equity.
NOISE = {
    "tavla": {"beginner": 0.25, "casual": 0.08},
    "hapis": {"beginner": 0.45, "casual": 0.07},
    "gulbahar": {"beginner": 0.35, "casual": 0.08},
}

# The plays that Master looks at twice.
GLANCE_WIDTH = 6
GLANCE_MARGIN = 0.08
# Plays this close are alike to an evaluator, though not to whoever watches them being made.
SAME_EQUITY = 1e-4
# In a race that is all but decided, smaller differences than this are the noise of our own nets.
DECIDED, NETS_NOISE = 0.99, 0.005
MOST_POINTS_NEEDED = 25
MEAN_ROLL_PIPS = 49 / 6

DRAWN = Chances(0.5, 0.0, 0.0)


class Ranked(NamedTuple):
    play: Play
    chances: Chances
    equity: float


def rank(decision: Decision, plays: list[Play], depth: Depth = Depth.STATIC) -> list[Ranked]:
    """The plays, best first, all judged at one depth."""
    judged = chances_after([(decision, play) for play in plays], depth)
    return _best_first(decision, plays, judged)


def second_look(decision: Decision, ranked: list[Ranked]) -> list[Ranked]:
    """Unsearched plays ranked again, by the mean of their static chances and a glance ahead.

    The two tend to err in opposite directions, so the mean foretells a search better than either.
    """
    judge, plays = evaluator(decision.judged_as), [entry.play for entry in ranked]
    if not judge.has_glance:
        return ranked
    glances = judge.chances([(decision, play) for play in plays], Depth.GLANCE)
    means = [
        Chances(
            *((first + second) / 2 for first, second in zip(entry.chances, glance, strict=True))
        )
        for entry, glance in zip(ranked, glances, strict=True)
    ]
    return _best_first(decision, plays, means)


def contenders(decision: Decision, ranked: list[Ranked]) -> list[Play]:
    """After a second look, the plays close enough to the top to be worth a search."""
    judge = evaluator(decision.judged_as)
    return [entry.play for entry in _near_top(ranked, judge.search_width, judge.search_margin)]


def _near_top(ranked: list[Ranked], width: int, margin: float) -> list[Ranked]:
    return [entry for entry in ranked[:width] if entry.equity >= ranked[0].equity - margin]


def _best_first(decision: Decision, plays: list[Play], judged: list[Chances]) -> list[Ranked]:
    """Of plays that are alike, as all are once the result is certain, the quickest leads."""
    rules, worth = rules_of(decision.variant), decision.worth
    ranked = []
    for play, chances in zip(in_batches(plays), judged, strict=True):
        if (ending := rules.outcome(play.after)) and not ending.points:
            ranked.append(Ranked(play, DRAWN, worth.equity_at(worth.draw)))
        else:
            ranked.append(Ranked(play, chances, worth.equity(chances)))
    ranked.sort(key=lambda entry: -entry.equity)
    alike = len(_near_top(ranked, len(ranked), _alike_within(decision, ranked[0].chances)))
    ranked[:alike] = sorted(ranked[:alike], key=lambda entry: _still_to_do(entry.play.after))
    return ranked


def _alike_within(decision: Decision, best: Chances) -> float:
    is_decided = max(best.win, 1 - best.win) > DECIDED and decision.is_race
    return NETS_NOISE if is_decided and decision.judged_as != "tavla" else SAME_EQUITY


def _still_to_do(after: Position) -> tuple[int, int, int]:
    outside = after.mover[HOME_TOP:]
    return -after.mover[OFF], pips(outside), sum(outside[1:])


def decide(decision: Decision, level: str, rng: random.Random | None = None) -> Play:
    """With no move, the play has no steps."""
    if level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    plays = decision.plays()
    if len(plays) == 1:
        return plays[0]
    ranked = rank(decision, plays)
    if noise := NOISE[decision.variant].get(level):
        gauss = (rng or random).gauss
        return max(ranked, key=lambda entry: entry.equity + gauss(0, noise)).play
    if level == "strong":
        return ranked[0].play
    close = _near_top(ranked, GLANCE_WIDTH, GLANCE_MARGIN)
    best = contenders(decision, close if len(close) == 1 else second_look(decision, close))
    return best[0] if len(best) == 1 else rank(decision, best, Depth.SEARCH)[0].play


def play_for(match: Match, level: str = "master", rng: random.Random | None = None) -> Play:
    """The bot's play for a match's mover. With no move, it has no steps."""
    return decide(Decision.of(match), level, rng)


def choose_play(
    position: Position,
    dice: Sequence[int],
    *,
    variant: str = DEFAULT_VARIANT,
    away: PointsNeeded = (5, 5),
    level: str = "master",
    opening: Opening = Opening.TURKISH,
    rolls: tuple[int, int] | None = None,
    climb: Climb | None = None,
    rng: random.Random | None = None,
) -> Play | None:
    """The bot's play of a roll or a `ToPlay`, or None with no move.

    `away` is the points that each side still needs. Where doubles climb, `rolls` and `climb` are
    as in `Decision`; left out, they are guessed from the position and the dice.
    """
    if not 1 <= min(away) <= max(away) <= MOST_POINTS_NEEDED:
        raise ValueError(f"each side must need from 1 to {MOST_POINTS_NEEDED} points, not {away!r}")
    rules, to_play = rules_of(variant), dice_to_play(dice)
    rules.check(position)  # The evaluators validate nothing.
    rolls = rolls or _likely_rolls(position, rules)
    climb = climb or _likely_climb(to_play, rolls[0] - 1, rules)
    if climb and (not rules.has_climbs or tuple(climb.rungs[:1]) != (to_play,)):
        raise ValueError(f"{climb!r} is not a climb of {variant} that begins with {dice!r}")
    worth = outcomes((away[0], away[1]), opening, variant)
    play = decide(Decision(position, to_play, worth, variant, rolls, climb), level, rng)
    return play if play.steps else None


def _likely_rolls(position: Position, rules: Variant) -> tuple[int, int]:
    moved = (max(0, pips(rules.start.mover) - pips(side)) for side in position[:2])
    mine, theirs = (round(distance / MEAN_ROLL_PIPS) for distance in moved)
    return mine + 1, theirs


def _likely_climb(to_play: ToPlay, rolls_made: int, rules: Variant) -> Climb | None:
    """Fewer than four equal dice can only have been handed over."""
    dice = to_play[0], to_play[-1]
    if rules.has_climbs and dice[0] == dice[1] and len(to_play) < MOST_DICE:
        above = (dice_to_play((die, die)) for die in range(dice[0] + 1, 7))
        return Climb((to_play, *above), handed_over=True)
    return Climb(rules.rungs(dice, rolls_made)) if rules.climbs(dice, rolls_made) else None

"""The evaluator of Hapis and Gülbahar: a net, a table for bearing off, and a search ahead.

Chances here are rows of four, for the results of `states.POINTS`. So is a `payoff`, which says
what each result is worth to the side that chooses.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from games.bot.decision import Decision, Depth
from games.bot.equity import Chances
from games.bot.nets import bearoff, weights
from games.bot.nets.bits import Numbers
from games.bot.nets.plays import Plays, list_plays
from games.bot.nets.states import (
    CLIMBS,
    MOVER,
    OPPONENT,
    OWED_COUNT,
    OWED_DIE,
    UNFINISHED,
    pass_on,
    result,
    roll,
    states_of,
)
from games.rules import Play
from games.rules.turns import WAYS

# The most states that are held at once, which bounds the memory of a search.
AT_ONCE = 4096
# How many plays are searched, within how much of the best. Gülbahar's are closer and dearer.
SEARCHED = {"hapis": (6, 0.06), "gulbahar": (4, 0.025)}

_LOW, _HIGH = np.array(list(WAYS)).T
_SHARES = np.array(list(WAYS.values())) / 36
# By the points won. A net has no output for a draw, and counts it as half a plain win.
_ENDINGS = np.zeros((UNFINISHED + 1, 4))
_ENDINGS[:3] = (0, 0.5, 0.5, 0), (0, 1, 0, 0), (1, 0, 0, 0)


class NetEvaluator:
    has_glance = False

    def __init__(self, variant: str) -> None:
        self.search_width, self.search_margin = SEARCHED[variant]
        self._climbs = CLIMBS[variant]
        self._net = weights.load(weights.shipped(variant))
        # The products are small, so more threads would only spin on cores that tables need.
        threadpool_limits(1, "blas")

    def chances(self, plays: Sequence[tuple[Decision, Play]], depth: Depth) -> list[Chances]:
        after = states_of([(play.after, asked.rolls, asked.climb) for asked, play in plays])
        played = np.array([len(play.steps) for _, play in plays])
        payoff = None
        if depth != Depth.STATIC:
            worths = [asked.worth for asked, _ in plays]
            payoff = np.array([(w.win_gammon, w.win, w.lose, w.lose_gammon) for w in worths])
        mars, plain, _, marsed = self._after_play(after, played, payoff).T
        return list(
            map(Chances._make, np.array([mars + plain, mars, marsed]).T.clip(0, 1).tolist())
        )

    def _after_play(self, after: Numbers, played: Numbers, payoff: Numbers | None) -> Numbers:
        """The chances of the side that has just played. With a `payoff`, they are searched."""
        points, following = result(after), np.zeros_like(after)
        again = pass_on(after, played, following)[:, None]
        chances, going = _ENDINGS[points], points == UNFINISHED
        if going.any():
            following = following if going.all() else following[:, going]
            if payoff is None:
                ahead = self.estimate(following)
            else:
                ahead = self._search(following, np.where(again, payoff, -payoff[:, ::-1])[going])
            chances[going] = np.where(again[going], ahead, ahead[:, ::-1])
        return chances

    def estimate(self, states: Numbers) -> Numbers:
        """The chances of the side that acts next, without looking ahead."""
        chances = weights.estimate(self._net, states, self._climbs)
        for side in (MOVER, OPPONENT):
            if (racing := bearoff.covers_only(states, side, self._climbs)).any():
                *stand_ins, share = self._bear_off.stand_ins(states[:, racing], side)
                quick, slow = (weights.estimate(self._net, s, self._climbs) for s in stand_ins)
                chances[racing] = quick + share[:, None] * (slow - quick)
        # A side that has borne off a checker cannot lose a mars.
        for side, mars, plain in ((OPPONENT, 0, 1), (MOVER, 3, 2)):
            saved = chances[:, mars] * (states[side] > 0)
            chances[:, mars] -= saved
            chances[:, plain] += saved
        if (known := bearoff.covers(states, self._climbs)).any():
            wins = self._bear_off.win_chances(states[:, known])
            chances[known, 1], chances[known, 2] = wins, 1 - wins
        return chances

    @cached_property
    def _bear_off(self) -> bearoff.BearOff:
        return bearoff.BearOff(self._climbs)

    def _search(self, states: Numbers, payoff: Numbers) -> Numbers:
        """Play out whatever is owed, and then take the mean of the next roll's best plays."""
        chances, owing = np.empty_like(payoff), states[OWED_DIE] > 0
        if owing.any():
            owed, die = states[:, owing], states[OWED_DIE, owing]
            plays, _ = self._best_plays(owed, die, die, owed[OWED_COUNT], payoff[owing])
            after = plays.made(owed, self._climbs)
            chances[owing] = self._after_play(after, plays.played, payoff[owing])
        if rolling := np.count_nonzero(~owing):
            rolled = states[:, ~owing].repeat(len(WAYS), axis=1)
            high, low = np.tile(_HIGH, rolling), np.tile(_LOW, rolling)
            roll(rolled, high, low, self._climbs)
            count, payoff = 2 + 2 * (high == low), payoff[~owing].repeat(len(WAYS), axis=0)
            _, best = self._best_plays(rolled, high, low, count, payoff)
            chances[~owing] = _SHARES @ best.reshape(rolling, len(WAYS), 4)
        return chances

    def _best_plays(
        self, states: Numbers, high: Numbers, low: Numbers, count: Numbers, payoff: Numbers
    ) -> tuple[Plays, Numbers]:
        """Each state's best play of its dice, and the chances after it."""
        plays = list_plays(states, high, low, count, self._climbs)
        chances = np.empty((len(plays.origin), 4))
        for start in range(0, len(chances), AT_ONCE):
            part = plays.part(slice(start, start + AT_ONCE))
            after = part.made(states, self._climbs)
            chances[start : start + AT_ONCE] = self._after_play(after, part.played, None)
        values = np.einsum("ij,ij->i", chances, payoff[plays.origin])
        top, best = np.full(len(high), -np.inf), np.empty(len(high), int)
        np.maximum.at(top, plays.origin, values)
        leading = np.flatnonzero(values == top[plays.origin])
        best[plays.origin[leading]] = leading
        return plays.part(best), chances[best]

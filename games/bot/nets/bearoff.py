"""Bearing off without contact, from a table of how many rolls each home board needs.

The table is worked out when first needed, for the plays that take the fewest rolls on average.
It leaves out sides with all 15 checkers, since saving a mars calls for other plays.
"""

from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from games.bot.nets.bits import Numbers
from games.bot.nets.states import (
    HANDED_OVER,
    MOVER,
    OPPONENT,
    OWED_COUNT,
    OWED_DIE,
    ROLLS,
    SIDE,
)
from games.rules.variants.gulbahar import HALF, PLAIN_ROLLS

CHECKERS = 14
# Even 14 checkers on the 6-point need more than this less than once in a million.
MOST_ROLLS = 18

_POINTS = np.arange(6)[:, None]
_PLACES = np.array([[comb(n + p, p + 1) for n in range(CHECKERS + 1)] for p in range(6)], np.uint16)
# The dice of the longest climb. Whatever can be owed is a tail of it.
_CLIMB = tuple(die for die in range(1, 7) for _ in range(4))
# Ordinary home boards, from the quickest to the slowest, too far apart for a net to confuse.
_STAND_INS = np.array(
    [
        (1, 0, 0, 0, 0, 0),
        (0, 1, 0, 0, 0, 1),
        (1, 1, 1, 1, 0, 0),
        (1, 1, 1, 1, 1, 1),
        (1, 2, 2, 2, 1, 1),
        (2, 2, 2, 2, 2, 2),
        (0, 1, 2, 3, 4, 4),
        (0, 0, 0, 0, 0, 14),
    ]
).T


class BearOff:
    def __init__(self, climbs: bool) -> None:
        self._done_within, ends = _solve(climbs)
        tails = range(len(_CLIMB) + 1 if climbs else 1)
        self._after_owed = np.array([ends[_CLIMB[len(_CLIMB) - owed :]] for owed in tails])

    def mean_rolls(self, boards: Numbers) -> Numbers:
        """For each column of counts on points 1 to 6."""
        return (1 - self._done_within[_number(boards)]).sum(axis=1)

    def stand_ins(self, states: Numbers, side: int) -> tuple[Numbers, Numbers, Numbers]:
        """The states with a quicker and a slower board for this side, and where its own lies
        between them, from 0 to 1. A net would blur the small differences between its plays.
        """
        home, known = slice(side + 1, side + 7), self.mean_rolls(_STAND_INS)
        place = np.interp(self.mean_rolls(states[home]), known, range(len(known)))
        below = np.minimum(place.astype(int), len(known) - 2)
        quicker, slower = states.copy(), states.copy()
        for changed, boards in (
            (quicker, _STAND_INS[:, below]),
            (slower, _STAND_INS[:, below + 1]),
        ):
            changed[home], changed[side] = boards, CHECKERS + 1 - boards.sum(axis=0)
        return quicker, slower, place - below

    def win_chances(self, states: Numbers) -> Numbers:
        """The chance of the side that acts next, in states that the table `covers`."""
        die = states[OWED_DIE]
        owed = np.where(die > 0, 4 * (6 - die) + states[OWED_COUNT], 0)
        mine = self._done_within[self._after_owed[owed, _number(states[MOVER + 1 : MOVER + 7])]]
        theirs = self._done_within[_number(states[OPPONENT + 1 : OPPONENT + 7])]
        # After the mover's own climb, the other side has the first roll.
        second = ((die > 0) & (states[HANDED_OVER] == 0))[:, None]
        beaten = np.where(second, theirs[:, 1:], theirs[:, :-1])
        return np.clip(mine[:, 0] + (np.diff(mine) * (1 - beaten)).sum(axis=1), 0, 1)


def covers(states: Numbers, climbs: bool) -> Numbers:
    return _bears_off(states, MOVER, climbs) & _bears_off(states, OPPONENT, climbs)


def covers_only(states: Numbers, side: int, climbs: bool) -> Numbers:
    """Where this side bears off and owes no dice, and the other is past it with none off."""
    other = SIDE - side
    is_past = (states[other] == 0) & (states[other : other + HALF + 1].sum(axis=0) == CHECKERS + 1)
    return _bears_off(states, side, climbs) & is_past & (states[side + OWED_DIE] == 0)


def _bears_off(states: Numbers, side: int, climbs: bool) -> Numbers:
    is_home = (states[side] > 0) & (states[side : side + 7].sum(axis=0) == CHECKERS + 1)
    return is_home & (states[side + ROLLS] == PLAIN_ROLLS) if climbs else is_home


def _number(boards: Numbers) -> Numbers:
    """Each column's place among all home boards, the empty one first."""
    return _PLACES[_POINTS, boards.cumsum(axis=0)].sum(axis=0, dtype=np.uint16)


def _every_board() -> Numbers:
    totals = np.fromiter(combinations_with_replacement(range(CHECKERS + 1), 6), (np.int8, 6))
    boards = np.diff(totals.T, axis=0, prepend=np.int8(0))
    return boards[:, _number(boards).argsort()]


def _steps(boards: Numbers, die: int) -> Numbers:
    """Where this die leads from each point. One that cannot play it repeats one that can."""
    highest = ((boards > 0) * _POINTS).max(axis=0)
    able = (boards > 0) & ((die <= _POINTS + 1) | (highest == _POINTS))
    reached = np.zeros(boards.shape, np.uint16)
    for source in range(6):
        after = boards[:, able[source]]
        after[source] -= 1
        if source >= die:
            after[source - die] += 1
        reached[source, able[source]] = _number(after)
    return np.where(able, reached, reached[highest, np.arange(len(highest))]).T


def _solve(climbs: bool) -> tuple[Numbers, dict[tuple[int, ...], Numbers]]:
    """Each board's chance of being off within 0, 1, 2… rolls, and where given dice best lead."""
    boards = _every_board()
    size, pips = boards.shape[1], (boards * (_POINTS + 1)).sum(axis=0)
    steps = {die: _steps(boards, die) for die in range(1, 7)}
    doubles = [_CLIMB[4 * (die - 1) :] if climbs else (die,) * 4 for die in range(1, 7)]
    mixed = list(combinations(range(1, 7), 2))
    tails = {dice[start:] for dice in doubles for start in range(len(dice))}
    ends = {dice: np.zeros(size, np.uint16) for dice in tails | {(die,) for die in steps}}
    ends[()] = np.arange(size, dtype=np.uint16)
    rolls, done_within = np.zeros(size), np.zeros((size, MOST_ROLLS + 1), np.float32)
    done_within[0] = 1

    def best(options: Numbers) -> Numbers:
        return options[np.arange(len(options)), rolls[options].argmin(axis=1)]

    # A step always leads to fewer pips, so to a board that is already solved.
    for total in range(1, pips.max() + 1):
        level = np.flatnonzero(pips == total)
        step = {die: reached[level] for die, reached in steps.items()}
        for dice in filter(None, ends):
            ends[dice][level] = best(ends[dice[1:]][step[dice[0]]])
        results = [(1, ends[dice][level]) for dice in doubles]
        results += [(2, best(np.hstack([ends[a,][step[b]], ends[b,][step[a]]]))) for a, b in mixed]
        rolls[level] = 1 + sum(ways * rolls[end] for ways, end in results) / 36
        done_within[level, 1:] = sum(ways * done_within[end, :-1] for ways, end in results) / 36
    return done_within, ends

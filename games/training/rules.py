"""A game's turns, compiled for self-play. A test holds them to games.rules."""

import numpy as np

from games.bot.nets.bits import Numbers, bit_length, survey
from games.bot.nets.states import (
    MOVER,
    OPPONENT,
    OWED_COUNT,
    OWED_DIE,
    PINNED,
    ROLLS,
    STATE,
    across,
    closed_by,
    pass_on,
    result,
    roll,
    sources,
)
from games.rules.variants.gulbahar import PLAIN_ROLLS
from games.training.compiling import compiled, inlined

# Four equal dice among 15 points make 3,060 plays, and the last row is room to work in.
MOST_PLAYS = 3061
PATH = 15 + 512

_KEYS = np.random.default_rng(0).integers(1 << 56, size=25)


@inlined
def copy(source: Numbers, target: Numbers, size: int) -> None:
    for at in range(size):
        target[at] = source[at]


@inlined
def set_up(state: Numbers) -> None:
    for at in range(STATE):
        state[at] = 15 if at in (MOVER + 24, OPPONENT + 24) else 0


@compiled
def set_up_race(state: Numbers, climbs: bool) -> None:
    """Any position in which each side is bearing off, or has all 15 on its last twelve points."""
    for at in range(STATE):
        state[at] = 0
    for side in (MOVER, OPPONENT):
        off = np.random.randint(1, 15) if np.random.random() < 0.4 else 0
        outside = 0 if off else int(16 * np.random.random() ** 2)
        # Above 1, checkers lean to the low points.
        lean = 2 ** np.random.uniform(-1.5, 1.5)
        for checker in range(15 - off):
            state[side + (7 if checker < outside else 1) + int(6 * np.random.random() ** lean)] += 1
        state[side], state[side + ROLLS] = off, PLAIN_ROLLS * climbs


@compiled
def begin_turn(state: Numbers, throw: int, climbs: bool, plays: Numbers, path: Numbers) -> tuple:
    """Put in `plays` where what is owed leads, or else this throw, a number from 0 to 35.

    Returns how many plays there are, and how many dice each uses. No move is one play of no dice.
    """
    board = plays[MOST_PLAYS - 1]
    copy(state, board, STATE)
    if state[OWED_DIE]:
        high = low = np.int64(state[OWED_DIE])
        count = np.int64(state[OWED_COUNT])
    else:
        one, other_die = np.int64(throw // 6 + 1), np.int64(throw % 6 + 1)
        high, low = max(one, other_die), min(one, other_die)
        count = np.int64(4 if high == low else 2)
        roll(board, high, low, climbs)
    pinned, other = np.int64(state[PINNED]), survey(state, OPPONENT)
    closed, theirs = closed_by(other, pinned, climbs), across(other[0], climbs)
    untried, occupied, taken, seen = path[:5], path[5:10], path[10:15], path[15:]
    occupied[0] = survey(state, MOVER)[0]
    copy(board, plays[0], STATE)
    found, most, high_played = 1, 0, False
    for order in range(1 if high == low else 2):
        first, second = (high, low) if order == 0 else (low, high)
        depth, key = 0, 0
        untried[0] = sources(occupied[0], pinned, closed, first)
        while depth or untried[0]:
            if not untried[depth]:
                depth -= 1
                source = taken[depth]
                target = max(source - (second if depth else first), 0)
                board[source] += 1
                board[target] -= 1
                key -= _KEYS[target] - _KEYS[source]
                continue
            source = taken[depth] = bit_length(untried[depth])
            target = max(source - (second if depth else first), 0)
            untried[depth] ^= 1 << (source - 1)
            board[source] -= 1
            board[target] += 1
            key += _KEYS[target] - _KEYS[source]
            left = (board[source] == 0) << (source - 1)
            mine = (occupied[depth] ^ left) | ((1 << target) >> 1)
            depth += 1
            occupied[depth] = mine
            # Any play can be made from the back forwards, so other orders add nothing.
            further = sources(mine, pinned, closed, second) & (1 << source) - 1
            untried[depth] = further if depth < count else 0
            if depth > most:
                found, most, high_played = 0, depth, order == 0
            if depth < most or (depth == 1 and order == 1 and high_played):
                continue
            if high != low:
                repeats = 0
                for earlier in range(found):
                    repeats += seen[earlier] == key
                if repeats:
                    continue
                seen[found] = key
            copy(board, plays[found], STATE)
            plays[found, OPPONENT + PINNED] = across(mine & theirs & ~pinned, climbs)
            found += 1
    return found, most


@compiled
def end_turn(play: Numbers, played: int, climbs: bool, following: Numbers) -> tuple:
    """The result for the side that has made this play, and whether it acts again."""
    points = 0 if not played and _is_blocked(play, climbs) else result(play)
    return points, pass_on(play, played, following)


@inlined
def _is_blocked(state: Numbers, climbs: bool) -> bool:
    for side in (MOVER, OPPONENT):
        pinned = np.int64(state[side + PINNED])
        closed = closed_by(survey(state, OPPONENT - side), pinned, climbs)
        for die in range(1, 7):
            if sources(survey(state, side)[0], pinned, closed, die):
                return False
    return True

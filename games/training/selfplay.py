"""The net playing itself and learning from it by TD(λ), and two nets playing each other."""

from typing import Any

import numpy as np

from games.bot.nets.bits import Numbers
from games.bot.nets.states import OWED_DIE, POINTS, STATE, UNFINISHED
from games.bot.nets.weights import Weights
from games.training.compiling import compiled
from games.training.net import Scratch, best_play, learn, scratch
from games.training.rules import begin_turn, end_turn, set_up, set_up_race

MOST_TURNS = 1000
# So many games begin with careless play, so that the net also knows the positions people reach.
CARELESS_SHARE = 0.25


@compiled
def seed_dice(seed: int) -> None:
    np.random.seed(seed)


def train(net: Weights, climbs: bool, games: int, seed: int, rate: float, trace: float) -> None:
    """Play so many games, learning from each backwards. `trace` is TD's λ.

    Each is followed by a race from a random position, since people's races are not the net's own.
    """
    seed_dice(seed)
    work, target = scratch(), np.zeros(4, np.float32)
    states, again = np.zeros((MOST_TURNS + 1, STATE), np.int32), np.zeros(MOST_TURNS, bool)
    for _ in range(games):
        for is_race in (False, True):
            _learn_from_a_game(net, work, climbs, is_race, states, again, target, rate, trace)


@compiled
def _learn_from_a_game(
    net: Weights,
    work: Scratch,
    climbs: bool,
    is_race: bool,
    states: Numbers,
    again: Numbers,
    target: Numbers,
    rate: float,
    trace: float,
) -> None:
    careless = np.random.randint(80 - 30 * climbs) if np.random.random() < CARELESS_SHARE else 0
    noises = np.random.random() ** 3, np.random.random() ** 3
    set_up(states[0])
    if is_race:
        careless = 0
        set_up_race(states[0], climbs)
    turn, side, points = 0, 0, UNFINISHED
    while points == UNFINISHED and turn < MOST_TURNS:
        throw, noise = np.random.randint(36), noises[side] if turn < careless else 0.0
        found, played = begin_turn(states[turn], throw, climbs, work.plays, work.path)
        chosen = best_play(net, work, found, played, climbs, noise)[0] if found > 1 else 0
        points, again[turn] = end_turn(work.plays[chosen], played, climbs, states[turn + 1])
        side ^= not again[turn]
        turn += 1
    for ending in range(4):
        drawn = points in (0, UNFINISHED) and abs(POINTS[ending]) == 1
        target[ending] = 0.5 if drawn else POINTS[ending] == points
    for earlier in range(turn - 1, careless - 1, -1):
        learn(net, work, states[earlier], climbs, target, rate)
        for ending in range(4):
            target[ending] = trace * target[ending] + (1 - trace) * work.chances[ending]
        if earlier and not again[earlier - 1]:
            target[0], target[1], target[2], target[3] = target[3], target[2], target[1], target[0]


def duel(
    net: Weights, other: Any, climbs: bool, pairs: int, seed: int, others_play: Any = best_play
) -> Numbers:
    """The net's points a game in each pair of games, played from both seats on the same dice."""
    rng, work, state = np.random.default_rng(seed), scratch(), np.zeros(STATE, np.int32)
    scores = np.zeros(pairs)
    for pair in range(pairs):
        throws = rng.integers(36, size=(2, MOST_TURNS))
        for seat in range(2):
            scores[pair] += _game(net, other, others_play, work, climbs, state, throws, seat) / 2
    return scores


@compiled
def _game(
    net: Weights,
    other: Any,
    others_play: Any,
    work: Scratch,
    climbs: bool,
    state: Numbers,
    throws: Numbers,
    seat: int,
) -> int:
    set_up(state)
    side, rolls, others_rolls = 0, 0, 0
    for _ in range(MOST_TURNS):
        throw = throws[side, rolls]
        rolls += state[OWED_DIE] == 0
        found, played = begin_turn(state, throw, climbs, work.plays, work.path)
        if side == seat:
            chosen = best_play(net, work, found, played, climbs, 0.0)[0]
        else:
            chosen = others_play(other, work, found, played, climbs, 0.0)[0]
        points, again = end_turn(work.plays[chosen], played, climbs, state)
        if points != UNFINISHED:
            return points if side == seat else -points
        if not again:
            side, rolls, others_rolls = 1 - side, others_rolls, rolls
    return 0

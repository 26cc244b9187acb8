"""Single steps, and every legal way to play a roll."""

from typing import NamedTuple

from games.rules.position import BAR, HOME_TOP, OFF, Position

Dice = tuple[int, int]
Step = tuple[int, int]

_POINTS_FROM_THE_BACK = range(BAR - 1, OFF, -1)


class Play(NamedTuple):
    """One step per die played, and the result, still seen by the side that moved."""

    steps: tuple[Step, ...]
    after: Position


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """The roll's dice, larger first; doubles give four."""
    high, low = max(dice), min(dice)
    if len(dice) != 2 or not 1 <= low <= high <= 6:
        raise ValueError(f"a roll is two dice from 1 to 6, not {dice!r}")
    return (high,) * 4 if high == low else (high, low)


def steps_with(position: Position, die: int) -> list[Step]:
    """Every step that one die allows, whatever the rest of the roll needs."""
    mine, theirs = position
    if mine[BAR]:
        return [(BAR, BAR - die)] if theirs[die] < 2 else []
    occupied = [point for point in _POINTS_FROM_THE_BACK if mine[point]]
    steps = [(p, p - die) for p in occupied if p > die and theirs[BAR - p + die] < 2]
    if occupied and occupied[0] <= HOME_TOP:
        source = min(die, occupied[0])
        if mine[source]:
            steps.append((source, OFF))
    return steps


def is_hit(position: Position, target: int) -> bool:
    return target != OFF and position.opponent[BAR - target] == 1


def take_step(position: Position, step: Step) -> Position:
    """Move one checker. The caller vouches that the step is legal."""
    source, target = step
    mine, theirs = list(position.mover), position.opponent
    mine[source] -= 1
    mine[target] += 1
    if is_hit(position, target):
        hit = list(theirs)
        hit[BAR - target] = 0
        hit[BAR] += 1
        theirs = tuple(hit)
    return Position(tuple(mine), theirs)


def has_move(position: Position, dice: Dice) -> bool:
    return any(steps_with(position, die) for die in dice)


def legal_plays(position: Position, dice: Dice) -> list[Play]:
    """One play per distinct result; none when there is no move.

    >>> from games.rules import OPENING
    >>> len(legal_plays(OPENING, (3, 1)))
    16
    """
    order = dice_to_play(dice)
    played, results = _play_in_order(position, order)
    if len(order) == 2:
        also_played, others = _play_in_order(position, order[::-1])
        if also_played > played:
            played, results = also_played, others
        elif also_played == 2:  # With one die only, the larger keeps its precedence.
            results = others | results
    return [Play(steps, after) for after, steps in results.items()] if played else []


def _play_in_order(
    position: Position, dice: tuple[int, ...]
) -> tuple[int, dict[Position, tuple[Step, ...]]]:
    """How many of the dice can be played in this order, and where that leads."""
    doubles = len(dice) == 4
    reached: dict[Position, tuple[Step, ...]] = {position: ()}
    for played, die in enumerate(dice):
        further: dict[Position, tuple[Step, ...]] = {}
        for before, steps in reached.items():
            # Any play of doubles can be made from the back forward, so other orders add nothing.
            highest = steps[-1][0] if doubles and steps else BAR
            for step in steps_with(before, die):
                if step[0] <= highest:
                    further.setdefault(take_step(before, step), (*steps, step))
        if not further:
            return played, reached
        reached = further
    return len(dice), reached

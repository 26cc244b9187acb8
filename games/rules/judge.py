"""Accept a play, or name what is wrong with it."""

from collections.abc import Sequence
from enum import StrEnum

from games.rules.moves import Dice, Play, Step, dice_to_play, legal_plays, steps_with, take_step
from games.rules.position import BAR, HOME_TOP, OFF, Position


class Reason(StrEnum):
    NO_SUCH_POINT = "no_such_point"
    WRONG_DIRECTION = "wrong_direction"
    TOO_MANY_STEPS = "too_many_steps"
    NO_CHECKER_THERE = "no_checker_there"
    ENTER_FROM_BAR_FIRST = "enter_from_bar_first"
    NO_SUCH_DIE = "no_such_die"
    POINT_CLOSED = "point_closed"
    NOT_ALL_HOME = "not_all_home"
    HIGHER_CHECKER_FIRST = "higher_checker_first"
    MUST_PLAY_MORE_DICE = "must_play_more_dice"
    MUST_PLAY_LARGER_DIE = "must_play_larger_die"


class IllegalPlay(Exception):
    def __init__(self, reason: Reason, step: Step | None = None) -> None:
        super().__init__(reason, step)
        self.reason = reason
        self.step = step


def play_steps(position: Position, dice: Dice, steps: Sequence[Step]) -> Play:
    """Make a whole turn's steps, or raise IllegalPlay."""
    left = list(dice_to_play(dice))
    after = position
    for step in steps:
        left.remove(die_for(after, left, step))
        after = take_step(after, step)
    play = Play(tuple(steps), after)
    if left:
        _check_nothing_more_was_due(position, dice, play)
    return play


def die_for(position: Position, dice: Sequence[int], step: Step) -> int:
    """Which of these dice makes the step. Where two would bear off, they are interchangeable."""
    for die in dice:
        if step in steps_with(position, die):
            return die
    raise IllegalPlay(_fault(position, dice, step), step)


def _fault(position: Position, dice: Sequence[int], step: Step) -> Reason:
    source, target = step
    if not (OFF <= source <= BAR and OFF <= target <= BAR):
        return Reason.NO_SUCH_POINT
    if target >= source:
        return Reason.WRONG_DIRECTION
    if not dice:
        return Reason.TOO_MANY_STEPS
    if not position.mover[source]:
        return Reason.NO_CHECKER_THERE
    if position.mover[BAR] and source != BAR:
        return Reason.ENTER_FROM_BAR_FIRST
    if target != OFF:
        return Reason.POINT_CLOSED if source - target in dice else Reason.NO_SUCH_DIE
    if any(position.mover[HOME_TOP + 1 :]):
        return Reason.NOT_ALL_HOME
    return Reason.HIGHER_CHECKER_FIRST if max(dice) > source else Reason.NO_SUCH_DIE


def _check_nothing_more_was_due(position: Position, dice: Dice, play: Play) -> None:
    plays = legal_plays(position, dice)
    if not plays:
        return
    reaches_legal_result = any(play.after == legal.after for legal in plays)
    # The last checker may come off in one step where two would end the same way.
    if len(play.steps) < len(plays[0].steps) and not (reaches_legal_result and play.after.is_won):
        raise IllegalPlay(Reason.MUST_PLAY_MORE_DICE)
    if not reaches_legal_result:
        raise IllegalPlay(Reason.MUST_PLAY_LARGER_DIE)

"""Plays as people write them: `13/8 6/5`, `bar/22*`, `24/13`, `8/4(2)`, `6/off`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from games.rules.judge import IllegalPlay, Reason, die_for, play_steps
from games.rules.moves import Dice, Play, Step, dice_to_play, is_hit, steps_with, take_step
from games.rules.position import BAR, OFF, Position

MAX_NOTATION_LENGTH = 80

_NAMED = {"bar": BAR, "b": BAR, "kirik": BAR, "off": OFF, "o": OFF, "topla": OFF}
_PLACE = rf"(?:[0-9]{{1,2}}|{'|'.join(_NAMED)})"
_MOVE = re.compile(rf"({_PLACE}(?:\*?/{_PLACE})+)\*?(?:\(([1-4])\))?\*?")
_PLAIN = str.maketrans("İıI-,;", "iii/  ", "\ufeff")


class UnreadablePlay(ValueError):
    """The text is no play at all; `part` is where reading stopped."""

    def __init__(self, part: str) -> None:
        super().__init__(part)
        self.part = part


class AmbiguousPlay(ValueError):
    """A move over several dice could hit on the way, and the text does not say whether."""


def write(position: Position, steps: Sequence[Step], *, bar: str = "bar", off: str = "off") -> str:
    """
    >>> from games.rules import OPENING
    >>> write(OPENING, [(8, 5), (6, 5)])
    '8/5 6/5'
    """
    return spell(steps, hits(position, steps), bar, off)


def spell(steps: Sequence[Sequence[int]], hits: Sequence[bool], bar: str, off: str) -> str:
    names = {BAR: bar, OFF: off}
    return " ".join(
        f"{names.get(source, source)}/{names.get(target, target)}{'*' * hit}"
        for (source, target), hit in zip(steps, hits, strict=True)
    )


def hits(position: Position, steps: Sequence[Step]) -> list[bool]:
    """For each step, whether it sends a blot to the bar."""
    found = []
    for step in steps:
        found.append(is_hit(position, step[1]))
        position = take_step(position, step)
    return found


def read(text: str) -> list[Step]:
    """The moves in a text. One move may span several dice."""
    if len(text) > MAX_NOTATION_LENGTH:
        raise UnreadablePlay(text[:20] + "…")
    plain = re.sub(r"\s*(/)\s*|\s+(?=[(*])", r"\1", text.translate(_PLAIN).lower())
    moves: list[Step] = []
    for word in plain.split() or [""]:
        found = _MOVE.fullmatch(word)
        if not found:
            raise UnreadablePlay(word)
        names = found[1].replace("*", "").split("/")
        places = [_NAMED[name] if name in _NAMED else int(name) for name in names]
        moves += list(pairwise(places)) * int(found[2] or 1)
    return moves


def play_text(position: Position, dice: Dice, text: str) -> Play:
    """The legal play that a text means, in whatever order its moves are written."""
    moves = read(text)
    left = dice_to_play(dice)
    if len(moves) > len(left):
        raise IllegalPlay(Reason.TOO_MANY_STEPS)
    plays: dict[Position, Play] = {}
    faults = []
    for order in dict.fromkeys(permutations(moves)):
        for steps in _spellings(position, left, order):
            try:
                play = play_steps(position, dice, steps)
                plays.setdefault(play.after, play)
            except IllegalPlay as fault:
                faults.append(fault)
    if not plays:
        raise faults[0]
    # By convention a hit in passing is written out, so a bare move means the quiet route.
    fewest_hits = min(after.opponent[BAR] for after in plays)
    quiet = [play for after, play in plays.items() if after.opponent[BAR] == fewest_hits]
    if len(quiet) > 1:
        raise AmbiguousPlay(text)
    return quiet[0]


def _spellings(
    position: Position, left: tuple[int, ...], moves: tuple[Step, ...]
) -> Iterator[tuple[Step, ...]]:
    """Ways to split the moves into single steps. A dead end is yielded too, to be judged."""
    if not moves:
        yield ()
        return
    source, target = moves[0]
    routes = [
        step
        for die in dict.fromkeys(left)
        for step in steps_with(position, die)
        if step == moves[0] or (step[0] == source and step[1] > target and len(left) > 1)
    ]
    if not routes:
        yield (_first_step(left, moves[0]),)
    for step in sorted(routes):
        rest = list(left)
        rest.remove(die_for(position, left, step))
        onward = moves[1:] if step[1] == target else ((step[1], target), *moves[1:])
        for tail in _spellings(take_step(position, step), tuple(rest), onward):
            yield (step, *tail)


def _first_step(left: tuple[int, ...], move: Step) -> Step:
    """Where a move that adds up is stopped, so that the closed point is blamed, not the dice."""
    source, target = move
    adds_up = any(source - target == sum(left[:n]) for n in range(2, len(left) + 1))
    return (source, source - left[0]) if adds_up else move

"""Plays as people write them: `13/8 6/5`, `bar/22*`, `24/13`, `8/4(2)`, `6/off`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations

from games.rules.judge import IllegalPlay, Reason, die_for, play_steps
from games.rules.moves import Dice, Play, Step, dice_to_play, is_hit, steps_with, take_step
from games.rules.position import BAR, OFF, Position

MAX_NOTATION_LENGTH = 80

_NAMED = {"bar": BAR, "b": BAR, "kirik": BAR, "off": OFF, "o": OFF, "topla": OFF}
_PLACE = rf"(?:[0-9]{{1,2}}|{'|'.join(_NAMED)})"
_MOVE = re.compile(rf"({_PLACE}(?:\*?/{_PLACE})+)\*?(?:\(x?([1-4])x?\)|x([1-4]))?[*x]?")
_ARROW = r"->|[-/\\>\u2013\u2014\u2192\u2212]"
_TIMES = "x\u00d7"
# A move's parts may stand apart: "8 - 5", "8/4 (2)", "8/4 x2".
_WORD = re.compile(
    rf"(?:\s*(?:{_ARROW})\s*|\s+to\s+|\s+(?=[(*]|[{_TIMES}][1-4]?(?:\s|$))|[^\s,;])+", re.I
)
_PLAIN = str.maketrans("İıI\u00d7", "iiix", " \t\u00a0")
_PUNCTUATION = ".!?\"'“”‘’"
_JOINING_WORDS = ("", "and", "ve")
_ROLL = re.compile(r"(?<![\w/])([1-6]) ?[-,\u2013]? ?([1-6])(?![\w/])")


class UnreadablePlay(ValueError):
    """The text is no play at all; `part` is where reading stopped, as it was typed."""

    def __init__(self, part: str) -> None:
        super().__init__(part)
        self.part = part


class WrongRoll(UnreadablePlay):
    """The text names a roll, in `part`, that is not the one thrown."""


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
    _check_length(text)
    moves: list[Step] = []
    for word in _WORD.findall(text.replace("\ufeff", "").strip()):
        plain = re.sub(rf"{_ARROW}|\sto\s", "/", word, flags=re.I).translate(_PLAIN).lower()
        if (plain := plain.strip(_PUNCTUATION)) in _JOINING_WORDS:
            continue
        found = _MOVE.fullmatch(_mark_hits(plain))
        if not found:
            raise UnreadablePlay(word.strip())
        names = found[1].replace("*", "").split("/")
        places = [_NAMED[name] if name in _NAMED else int(name) for name in names]
        moves += list(pairwise(places)) * int(found[2] or found[3] or 1)
    if not moves:
        raise UnreadablePlay(text.strip())
    return moves


def _mark_hits(move: str) -> str:
    """`x` is a hit in `24x18`, `24/18x/13` and `24/18x(2)`, but a count in `24/18x2`."""
    return re.sub(r"x(?=[/(])", "*", move) if "/" in move else re.sub(r"x(?=.)", "/", move)


def _check_length(text: str) -> None:
    if len(text) > MAX_NOTATION_LENGTH:
        raise UnreadablePlay(text[:20] + "…")


def play_text(position: Position, dice: Dice, text: str) -> Play:
    """The legal play that a text means. Its moves may come in any order, and after the roll.

    >>> from games.rules import OPENING
    >>> play_text(OPENING, (3, 1), "31: 8/5 6/5.").steps
    ((8, 5), (6, 5))
    """
    _check_length(text)
    label, colon, moves = text.rpartition(":")
    if not colon and (bare := re.match(r"\s*([1-6]-?[1-6])[\s,]+(?=\w+\*?/)", text)):
        label, moves = bare[1], text[bare.end() :]
        with suppress(IllegalPlay, UnreadablePlay):  # "6-3 13/7" can be two moves.
            return _play_moves(position, dice, read(text))
    if rolls := list(_ROLL.finditer(label)):
        if sorted(map(int, rolls[-1].groups())) != sorted(dice):
            raise WrongRoll(rolls[-1][0])
    elif re.search(r"[\d/]", label) or not moves.strip():
        raise UnreadablePlay(text.strip())
    return _play_moves(position, dice, read(moves if moves.strip() else text))


def _play_moves(position: Position, dice: Dice, moves: list[Step]) -> Play:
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
        raise AmbiguousPlay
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

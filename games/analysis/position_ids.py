"""Read and write eXtreme Gammon's XGID, and GNU Backgammon's position and match ids.

White is XGID's upper-case side and GNU Backgammon's player 1: both draw it at the bottom.
"""

import re
from base64 import b64decode, b64encode
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote

from games.analysis.situation import Situation
from games.bot.choice import MOST_POINTS_NEEDED
from games.rules import BAR, OFF, Dice, Position
from games.rules.position import CHECKERS

MOST_CHARACTERS = 4000

# Invisible characters go, and dashes that an editor has joined up come apart.
_PLAIN = str.maketrans({"\ufeff": "", "\u200b": "", "\xad": "", "—": "--", "–": "-", "−": "-"})
_XGID = re.compile(
    r"(?:XGID\s*[=:]?\s*|^\W*?(?=[-A-Z]{26}(?![-A-Z])))([-A-Z]+)((?::[-\w]*)*)", re.I
)
_XGID_FIELDS = re.compile(
    r":(?P<cube>\d{1,2}):(?P<owner>-1|0|1):(?P<turn>-1|1):(?P<dice>\d\d|[DBR])"
    r":(?P<white>\d{1,5}):(?P<black>\d{1,5}):\d:(?P<length>\d{1,5})(?::\d*)*",
    re.I | re.A,
)
_LABELS = re.compile(r"(?:position|match|gnubg) ?id\s*[:=]?", re.I)
_BASE64 = "[A-Za-z0-9+/]"
_GNUBG = re.compile(
    rf"(?<!{_BASE64})(?:(?P<before>{_BASE64}{{12}})[\s:]+)?(?P<position>{_BASE64}{{14}})"
    rf"(?!{_BASE64})(?:=*[\s:,]+(?P<after>{_BASE64}+))?"
)
# An id put into an address unescaped arrives with spaces for its plus signs.
_PLUSES_LOST = re.compile(r"[A-Za-z0-9+/ ]{14}(?::[A-Za-z0-9+/ ]{12})?")
# The fields of a match id from its lowest bit, and the width of each.
_MATCH_BITS = {
    **{"cube": 4, "owner": 2, "on_roll": 1, "crawford": 1, "state": 3, "to_act": 1},
    **{"doubled": 1, "resigned": 2, "die1": 3, "die2": 3},
    **{"length": 15, "black": 15, "white": 15, "no_jacoby": 1},
}
_CENTRED, _PLAYING = 3, 1


class Flaw(StrEnum):
    TOO_LONG = "too_long"
    NOT_AN_ID = "not_an_id"
    XGID_BOARD = "xgid_board"
    XGID_FIELDS = "xgid_fields"
    MATCH_ID = "match_id"
    TOO_MANY_CHECKERS = "too_many_checkers"
    WRONG_BAR = "wrong_bar"
    SHARED_POINT = "shared_point"
    GAME_OVER = "game_over"
    BOTH_CLOSED_OUT = "both_closed_out"
    DICE = "dice"
    MATCH_OVER = "match_over"
    MATCH_TOO_LONG = "match_too_long"


class BadPosition(ValueError):
    """`colour` is the side at fault, if one is, and `number` the count or point concerned."""

    def __init__(self, flaw: Flaw, colour: str = "", number: int = 0) -> None:
        super().__init__(flaw, colour, number)
        self.flaw, self.colour, self.number = flaw, colour, number


class ReadId(NamedTuple):
    situation: Situation
    has_cube: bool  # The cube was turned or offered, which tavla knows nothing of.


def read_id(text: str) -> ReadId:
    """The id in a pasted text, whatever labels or lines stand around it. Raises BadPosition."""
    if len(text) > MOST_CHARACTERS:
        raise BadPosition(Flaw.TOO_LONG, number=MOST_CHARACTERS)
    text = unquote(text).translate(_PLAIN)
    if _PLUSES_LOST.fullmatch(text):
        text = text.replace(" ", "+")
    if found := _XGID.search(re.sub(r"[ \t]*:[ \t]*", ":", text)):
        read = _read_xgid(*found.groups())
    elif found := _GNUBG.search(_LABELS.sub(" ", text)):
        read = _read_gnubg(found["position"], found["before"] or found["after"])
    else:
        raise BadPosition(Flaw.NOT_AN_ID)
    check_situation(read.situation)
    return read


def check_situation(situation: Situation) -> None:
    """Raise BadPosition unless a game could stand like this."""
    white, black = situation.seen_by_white
    for colour, side in (("white", white), ("black", black)):
        if side[OFF] == CHECKERS:
            raise BadPosition(Flaw.GAME_OVER, colour)
    for point in range(1, BAR):
        if white[point] and black[BAR - point]:
            raise BadPosition(Flaw.SHARED_POINT, number=point)
    if situation.position.is_closed_out and situation.position.flipped().is_closed_out:
        raise BadPosition(Flaw.BOTH_CLOSED_OUT)
    if situation.dice and not 1 <= min(situation.dice) <= max(situation.dice) <= 6:
        raise BadPosition(Flaw.DICE)
    if situation.length > MOST_POINTS_NEEDED:
        raise BadPosition(Flaw.MATCH_TOO_LONG, number=MOST_POINTS_NEEDED)
    if 0 < situation.length <= max(situation.score):
        raise BadPosition(Flaw.MATCH_OVER, number=situation.length)


def situation_of(
    board: Position, black_on_roll: bool, dice: Dice, length: int, score: tuple[int, int]
) -> Situation:
    """From a board and a score that both have white first. Dice of 0 are not yet rolled."""
    white, black = score if length else (0, 0)
    return Situation(
        board.flipped() if black_on_roll else board,
        dice if any(dice) else None,
        length,
        (black, white) if black_on_roll else (white, black),
        black_on_roll=black_on_roll,
    )


def read_xgid_board(letters: str) -> Position:
    """XGID's first field, seen by white. Raises BadPosition."""
    if len(letters) != BAR + 1 or not letters.isascii():
        raise BadPosition(Flaw.XGID_BOARD, number=len(letters))
    if letters[0].isupper() or letters[BAR].islower():
        raise BadPosition(Flaw.WRONG_BAR, "white" if letters[0].isupper() else "black")
    white = [ord(c) - ord("A") + 1 if c.isupper() else 0 for c in letters[1:]]
    black = [ord(c) - ord("a") + 1 if c.islower() else 0 for c in letters[-2::-1]]
    return _board(white, black)


def write_xgid_board(board: Position) -> str:
    def letter(white: int, black: int) -> str:
        return chr(ord("A") + white - 1) if white else chr(ord("a") + black - 1) if black else "-"

    return "".join(map(letter, (0, *board.mover[1:]), (*board.opponent[:0:-1], 0)))


def write_xgid(situation: Situation) -> str:
    board, (white, black) = write_xgid_board(situation.seen_by_white), situation.white_first_score
    turn = -1 if situation.black_on_roll else 1
    high, low = sorted(situation.dice or (0, 0), reverse=True)
    return f"XGID={board}:0:0:{turn}:{high}{low}:{white}:{black}:0:{situation.length}:10"


def write_position_id(position: Position) -> str:
    sides = position.opponent, position.mover
    bits = "".join("1" * count + "0" for side in sides for count in side[1:])
    return _encode(int(bits[::-1], 2), 10)


def write_gnubg_id(situation: Situation) -> str:
    player, (white, black) = int(not situation.black_on_roll), situation.white_first_score
    high, low = sorted(situation.dice or (0, 0), reverse=True)
    fields = {"owner": _CENTRED, "on_roll": player, "state": _PLAYING, "to_act": player}
    fields |= {"die1": high, "die2": low, "no_jacoby": 1}
    fields |= {"length": situation.length, "black": black, "white": white}
    key = 0
    for name, width in reversed(_MATCH_BITS.items()):
        key = key << width | fields.get(name, 0)
    return f"{write_position_id(situation.position)}:{_encode(key, 9)}"


def _read_xgid(letters: str, rest: str) -> ReadId:
    board = read_xgid_board(letters)
    if not rest:
        return ReadId(Situation(board), has_cube=False)
    if not (fields := _XGID_FIELDS.fullmatch(rest)):
        raise BadPosition(Flaw.XGID_FIELDS)
    is_offered = fields["dice"].isalpha()
    first, second = (0, 0) if is_offered else map(int, fields["dice"])
    score = int(fields["white"]), int(fields["black"])
    situation = situation_of(
        board, fields["turn"] == "-1", (first, second), int(fields["length"]), score
    )
    return ReadId(situation, is_offered or int(fields["cube"]) > 0 or fields["owner"] != "0")


def _read_gnubg(position_id: str, match_id: str | None) -> ReadId:
    # For each of a side's 25 places, a 1 for each checker and then a 0. The waiting side is first.
    counts = [len(run) for run in f"{_decode(position_id):080b}"[::-1].split("0")]
    counts += [0] * (2 * BAR - len(counts))
    waiting, on_roll = counts[:BAR], counts[BAR : 2 * BAR]
    if match_id is None:
        return ReadId(Situation(_board(on_roll, waiting)), has_cube=False)
    if len(match_id) != 12:
        raise BadPosition(Flaw.MATCH_ID, number=len(match_id))
    key, fields = _decode(match_id), {}
    for name, width in _MATCH_BITS.items():
        key, fields[name] = divmod(key, 1 << width)
    is_black = not fields["on_roll"]
    situation = situation_of(
        _board(waiting, on_roll) if is_black else _board(on_roll, waiting),
        is_black,
        (fields["die1"], fields["die2"]),
        fields["length"],
        (fields["white"], fields["black"]),
    )
    has_cube = fields["cube"] or fields["doubled"] or fields["owner"] != _CENTRED
    return ReadId(situation, bool(has_cube))


def _board(white: list[int], black: list[int]) -> Position:
    """From each side's points and bar. Its other checkers are borne off."""
    for colour, side in (("white", white), ("black", black)):
        if sum(side) > CHECKERS:
            raise BadPosition(Flaw.TOO_MANY_CHECKERS, colour, sum(side))
    return Position((CHECKERS - sum(white), *white), (CHECKERS - sum(black), *black))


def _encode(key: int, size: int) -> str:
    return b64encode(key.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(b64decode(text + "=" * (-len(text) % 4)), "little")

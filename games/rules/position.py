"""Where the checkers stand, seen by the side that is to move."""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

OFF = 0
BAR = 25
HOME_TOP = 6
CHECKERS = 15

Side = tuple[int, ...]


class Position(NamedTuple):
    """Two tuples of 26 counts, each in that side's own numbering (0 borne off, 25 the bar)."""

    mover: Side
    opponent: Side

    def flipped(self) -> "Position":
        return Position(self.opponent, self.mover)

    @property
    def is_won(self) -> bool:
        return self.mover[OFF] == CHECKERS

    @property
    def is_closed_out(self) -> bool:
        """The mover is on the bar and no roll can enter."""
        return self.mover[BAR] > 0 and all(count > 1 for count in self.opponent[1 : HOME_TOP + 1])

    def check(self) -> None:
        """Raise ValueError unless this could stand on a real board."""
        for name, side in zip(self._fields, self, strict=True):
            if len(side) != BAR + 1 or min(side) < 0 or sum(side) != CHECKERS:
                raise ValueError(f"{name} must be 26 counts that add up to 15, not {side!r}")
        for point in range(1, BAR):
            if self.mover[point] and self.opponent[BAR - point]:
                raise ValueError(f"both sides stand on the mover's point {point}")


def pips(side: Side) -> int:
    return sum(map(mul, side, range(BAR + 1)))


def side_of(points: Mapping[int, int]) -> Side:
    """A side with these checkers on the board and the rest borne off."""
    on_board = [points.get(point, 0) for point in range(1, BAR + 1)]
    return (CHECKERS - sum(on_board), *on_board)


def board(mine: Mapping[int, int], theirs: Mapping[int, int]) -> Position:
    """A position written wholly in the mover's numbering, where the opponent's bar is 0."""
    position = Position(side_of(mine), side_of({BAR - point: n for point, n in theirs.items()}))
    position.check()
    return position


_START = side_of({24: 2, 13: 5, 8: 3, 6: 5})
OPENING = Position(_START, _START)

"""What holds players' gold in escrow. The higher apps that run such things register them."""

from collections.abc import Callable
from typing import NamedTuple


class Holder(NamedTuple):
    """A table or tournament, as a statement shows it: its page, and the fee on its payout."""

    path: str = ""
    fee: int = 0


class _Kind(NamedTuple):
    staked_by: Callable[[int], int]
    find: Callable[[set[str]], dict[str, Holder]]


_kinds: list[_Kind] = []


def register(
    *, staked_by: Callable[[int], int], find: Callable[[set[str]], dict[str, Holder]]
) -> None:
    """`staked_by` takes a player's id. `find` takes transfers' `table_id`s, and gives its own."""
    _kinds.append(_Kind(staked_by, find))


def staked_by(player_id: int) -> int:
    return sum(kind.staked_by(player_id) for kind in _kinds)


def holders(ids: set[str]) -> dict[str, Holder]:
    return {key: holder for kind in _kinds for key, holder in kind.find(ids).items()}

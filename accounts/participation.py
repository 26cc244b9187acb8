"""What a player takes part in, such as tables, which a ban, suspension or deletion must end."""

from collections.abc import Callable

_kinds: list[tuple[Callable[[int], bool], Callable[[int], None]]] = []


def register(*, takes_part: Callable[[int], bool], withdraw: Callable[[int], None]) -> None:
    """Both take a player's id."""
    _kinds.append((takes_part, withdraw))


def takes_part(player_id: int) -> bool:
    return any(check(player_id) for check, _ in _kinds)


def withdraw(player_id: int) -> None:
    """Higher apps go first, so that a tournament gives no new table to someone leaving theirs."""
    for _, leave in reversed(_kinds):
        leave(player_id)

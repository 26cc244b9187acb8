"""What the lobby knows of a table, and of the person looking at it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from accounts.models import PROVISIONAL_UNDER_EXPERIENCE, Block
from accounts.wallet.models import Wallet
from games.models import Seat, Table, bot_name


class Sitter(NamedTuple):
    player_id: int | None
    username: str | None
    rating: float | None
    experience: int | None
    bot: str

    @property
    def name(self) -> str:
        return self.username or bot_name(self.bot)

    @property
    def is_provisional(self) -> bool:
        return (self.experience or 0) < PROVISIONAL_UNDER_EXPERIENCE


class Row(NamedTuple):
    id: str
    status: str
    length: int
    opening: str
    stake: int
    fee: int
    score0: int
    score1: int
    created_at: datetime
    sitters: tuple[Sitter, ...]

    @property
    def is_open(self) -> bool:
        return self.status == Table.Status.OPEN

    @property
    def opening_name(self) -> str:
        return str(Table.Opening(self.opening).label)

    @property
    def profit(self) -> int:
        return self.stake - self.fee


@dataclass(frozen=True)
class Viewer:
    player_id: int | None = None
    balance: int = 0
    # Players whom this one has blocked, or is blocked by.
    avoids: frozenset[int] = frozenset()


def listed_tables() -> QuerySet[Table]:
    """Open tables first, then the newest. `in_order` does the same to rows."""
    tables = Table.objects.filter(status__in=Table.LIVE, is_private=False)
    return tables.order_by(Case(When(status=Table.Status.OPEN, then=0), default=1), "-created_at")


def in_order(rows: Collection[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.is_open, row.created_at), reverse=True)


def load_rows(table_ids: Collection[str] | None = None) -> dict[str, Row]:
    """Those of these tables that are listed, or with None all of them, in one query."""
    seats = Seat.objects.filter(table__status__in=Table.LIVE, table__is_private=False)
    if table_ids is not None:
        seats = seats.filter(table__in=table_ids)
    of_table = [f"table__{name}" for name in Row._fields[:-1]]
    of_seat = ["player_id", "player__username", "player__rating", "player__experience", "bot"]
    records = seats.order_by("table_id", "index").values_list(*of_table, *of_seat)
    split = len(of_table)
    return {
        table[0]: Row._make((*table, tuple(Sitter._make(seat[split:]) for seat in its_seats)))
        for table, its_seats in groupby(records, key=lambda record: record[:split])
    }


def load_viewers(player_ids: Collection[int]) -> dict[int, Viewer]:
    """Two queries, however many players there are."""
    wallets = Wallet.objects.filter(owner__in=player_ids)
    balances = dict(wallets.values_list("owner_id", "balance"))
    avoids: dict[int, set[int]] = {player_id: set() for player_id in player_ids}
    blocks = Block.objects.filter(Q(player__in=player_ids) | Q(blocked__in=player_ids))
    for one, other in blocks.values_list("player_id", "blocked_id"):
        avoids.setdefault(one, set()).add(other)
        avoids.setdefault(other, set()).add(one)
    return {pk: Viewer(pk, balances.get(pk, 0), frozenset(avoids[pk])) for pk in player_ids}

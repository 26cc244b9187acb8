"""Check the books.

Each check is one SQL statement, so it sees one moment of the database and locks nothing.
That keeps it right while play goes on.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce, Concat, Substr

from accounts.wallet.ledger import ESCROW_PREFIX
from accounts.wallet.models import Transfer, Wallet
from games.models import Seat, Table
from lobby.tournaments.models import Entry, Tournament


@dataclass(frozen=True)
class Difference:
    """`check` is balance, escrow, entries or total; `subject` names the wallet."""

    check: str
    subject: str
    found: int
    expected: int

    def __str__(self) -> str:
        basis = {
            "balance": "its transfers come to",
            "escrow": "its table calls for",
            "entries": "its tournament calls for",
            "total": "the sum must be",
        }[self.check]
        return f"{self.subject}: the balance is {self.found}, but {basis} {self.expected}"


def audit() -> list[Difference]:
    """Every difference in the books; none when they are whole."""
    return [*_balances(), *_escrows(), *_entries(), *_stray_escrows(), *_total()]


def _moved(side: str) -> Coalesce:
    transfers = Transfer.objects.filter(**{side: OuterRef("pk")}).values(side)
    return Coalesce(Subquery(transfers.annotate(total=Sum("amount")).values("total")), 0)


def _balances() -> Iterator[Difference]:
    wallets = Wallet.objects.annotate(expected=_moved("target") - _moved("source"))
    wrong = wallets.exclude(balance=F("expected")).order_by("pk")
    for name, owner, found, expected in wrong.values_list(
        "name", "owner__username", "balance", "expected"
    ):
        yield Difference("balance", f"{name} ({owner})" if owner else name, found, expected)


def _escrows() -> Iterator[Difference]:
    """A live table holds one stake for each seat taken. Any other holds nothing."""
    seats = Seat.objects.filter(table=OuterRef("pk")).values("table")
    stakes = F("stake") * _count(seats)
    return _held("escrow", Table.objects.all(), When(status__in=Table.LIVE, then=stakes))


def _entries() -> Iterator[Difference]:
    """An unfinished tournament holds every entry. Any other holds nothing."""
    entries = Entry.objects.filter(tournament=OuterRef("pk")).values("tournament")
    pool = When(status__in=Tournament.UNFINISHED, then=F("entry") * _count(entries))
    return _held("entries", Tournament.objects.all(), pool)


def _count(rows: QuerySet[Any, Any]) -> Coalesce:
    return Coalesce(Subquery(rows.annotate(count=Count("pk")).values("count")), 0)


def _held(check: str, holders: QuerySet[Any], expected: When) -> Iterator[Difference]:
    escrow = Wallet.objects.filter(name=Concat(Value(ESCROW_PREFIX), OuterRef("pk")))
    wrong = holders.annotate(
        found=Coalesce(Subquery(escrow.values("balance")), 0), expected=Case(expected, default=0)
    ).exclude(found=F("expected"))
    for holder_id, *amounts in wrong.values_list("pk", "found", "expected"):
        yield Difference(check, ESCROW_PREFIX + holder_id, *amounts)


def _stray_escrows() -> Iterator[Difference]:
    holder_id = Substr(OuterRef("name"), len(ESCROW_PREFIX) + 1)
    holding = Wallet.objects.filter(kind=Wallet.Kind.ESCROW).exclude(balance=0)
    for holder in (Table, Tournament):
        holding = holding.filter(~Exists(holder.objects.filter(pk=holder_id)))
    for wallet in holding:
        yield Difference("escrow", wallet.name, wallet.balance, 0)


def _total() -> Iterator[Difference]:
    """The mint is as far below zero as all the others are above it."""
    if total := Wallet.objects.aggregate(total=Sum("balance"))["total"]:
        yield Difference("total", "all wallets", total, 0)

"""Check the books.

Each check is one SQL statement, so it sees one moment of the database and locks nothing.
That keeps it right while play goes on.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Case, Count, Exists, F, OuterRef, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce, Concat, Substr

from accounts.wallet.ledger import ESCROW_PREFIX
from accounts.wallet.models import Transfer, Wallet
from games.models import Seat, Table


@dataclass(frozen=True)
class Difference:
    """`check` is balance, escrow or total; `subject` names the wallet."""

    check: str
    subject: str
    found: int
    expected: int

    def __str__(self) -> str:
        basis = {
            "balance": "its transfers come to",
            "escrow": "its table calls for",
            "total": "the sum must be",
        }[self.check]
        return f"{self.subject}: the balance is {self.found}, but {basis} {self.expected}"


def audit() -> list[Difference]:
    """Every difference in the books; none when they are whole."""
    return [*_balances(), *_escrows(), *_escrows_without_a_table(), *_total()]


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
    taken = Coalesce(Subquery(seats.annotate(count=Count("pk")).values("count")), 0)
    escrow = Wallet.objects.filter(name=Concat(Value(ESCROW_PREFIX), OuterRef("pk")))
    tables = Table.objects.annotate(
        found=Coalesce(Subquery(escrow.values("balance")), 0),
        expected=Case(When(status__in=Table.LIVE, then=F("stake") * taken), default=0),
    )
    wrong = tables.exclude(found=F("expected"))
    for table_id, found, expected in wrong.values_list("pk", "found", "expected"):
        yield Difference("escrow", ESCROW_PREFIX + table_id, found, expected)


def _escrows_without_a_table() -> Iterator[Difference]:
    table = Table.objects.filter(pk=Substr(OuterRef("name"), len(ESCROW_PREFIX) + 1))
    holding = Wallet.objects.filter(kind=Wallet.Kind.ESCROW).exclude(balance=0)
    for wallet in holding.filter(~Exists(table)):
        yield Difference("escrow", wallet.name, wallet.balance, 0)


def _total() -> Iterator[Difference]:
    """The mint is as far below zero as all the others are above it."""
    if total := Wallet.objects.aggregate(total=Sum("balance"))["total"]:
        yield Difference("total", "all wallets", total, 0)

"""A large site's records, written straight into the tables. The books balance."""

import random
from datetime import timedelta
from itertools import count

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from accounts.wallet import ledger
from accounts.wallet.models import Transfer, Wallet
from games.models import ChatLine, Seat, Table
from lobby.staff.models import Report

STAKE, FEE, WELCOME = 100, 5, 100_000
HISTORY = timedelta(days=365)


class Rows:
    """Rows for one model, inserted without building a model instance for each."""

    def __init__(self, model, *columns, **fixed):
        blank = model(**fixed)
        others = [
            field
            for field in model._meta.concrete_fields
            if field.attname not in columns and not field.primary_key
        ]
        self.rest = tuple(f.get_db_prep_save(getattr(blank, f.attname), connection) for f in others)
        names = [connection.ops.quote_name(n) for n in (*columns, *(f.column for f in others))]
        marks = ", ".join(["%s"] * len(names))
        self.sql = f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES ({marks})"
        self.rows = []

    def add(self, *values):
        self.rows.append(values + self.rest)
        if len(self.rows) == 20_000:
            self.flush()

    def flush(self):
        with connection.cursor() as cursor:
            cursor.executemany(self.sql, self.rows)
        self.rows = []


class Books:
    def __init__(self):
        self.balances = dict(Wallet.objects.values_list("pk", "balance"))
        self.names = {}
        self.keys = count()
        self.transfers = Rows(
            Transfer,
            *("key", "source_id", "target_id", "amount", "reason", "table_id"),
            *("source_balance", "target_balance"),
        )

    def open(self, name, kind, owner=None):
        wallet = len(self.balances) + 1
        self.balances[wallet], self.names[wallet] = 0, (name, kind, owner)
        return wallet

    def move(self, source, target, amount, reason, table=""):
        self.balances[source] -= amount
        self.balances[target] += amount
        after = self.balances[source], self.balances[target]
        self.transfers.add(str(next(self.keys)), source, target, amount, reason, table, *after)

    def flush(self):
        self.transfers.flush()
        wallets = Rows(Wallet, "id", "name", "kind", "owner_id", "balance")
        for wallet, balance in self.balances.items():
            if wallet in self.names:
                wallets.add(wallet, *self.names[wallet], balance)
            else:
                Wallet.objects.filter(pk=wallet).update(balance=balance)
        wallets.flush()


@transaction.atomic
def fill(*, players, transfers, seed=1):
    """Players numbered from 1, and a year of matches with four transfers and a chat line each."""
    # Building the indexes in memory is several times quicker. The connection is not reused.
    connection.cursor().execute("PRAGMA cache_size = -600000")
    mint, house = ledger.mint().pk, ledger.house().pk
    books, purses = Books(), {}
    people = Rows(Player, "id", "username", "name_key", "email")
    for player in range(1, players + 1):
        people.add(player, f"Oyuncu{player}", f"oyuncu{player}", f"o{player}@example.org")
        purses[player] = books.open(f"player:{player}", "player", player)
        books.move(mint, purses[player], WELCOME, "welcome")
    people.flush()
    _play(books, purses, house, (transfers - players) // 4, random.Random(seed))
    books.flush()


def _play(books, purses, house, matches, chance):
    terms = {"length": 5, "opening": "turkish", "stake": STAKE, "fee": FEE, "state": {}}
    ending = {"status": "finished", "end": "score", "winner": 0}
    tables = Rows(Table, "id", "started_at", "finished_at", **terms, **ending)
    seats = Rows(Seat, "table_id", "index", "player_id", "won", is_active=False)
    chat = Rows(ChatLine, "table_id", "player_id", phrase="hello")
    reports = Rows(Report, "table_id", "player_id", "reporter_id", category="abuse")
    now, stored = timezone.now(), connection.ops.adapt_datetimefield_value
    for number in range(matches):
        table, ended = f"t{number:09}", now - HISTORY * (1 - number / matches)
        pair = chance.sample(range(1, len(purses) + 1), 2)
        tables.add(table, stored(ended - timedelta(minutes=15)), stored(ended))
        escrow = books.open(f"escrow:{table}", "escrow")
        for index, player in enumerate(pair):
            seats.add(table, index, player, index == 0)
            books.move(purses[player], escrow, STAKE, "stake", table)
        books.move(escrow, purses[pair[0]], 2 * STAKE - FEE, "payout", table)
        books.move(escrow, house, FEE, "fee", table)
        chat.add(table, pair[0])
        if number % 40 == 0:
            reports.add(table, *pair)
    for rows in (tables, seats, chat, reports):
        rows.flush()

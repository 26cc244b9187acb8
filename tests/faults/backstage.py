"""What a fault run does in the site's database, through Site.call. None means "ask again"."""

import logging
from contextlib import suppress

from django.db import InterfaceError, OperationalError, transaction

from accounts.wallet.models import Transfer, Wallet
from games.models import Table
from games.table import services
from games.table.history import match_log

# This process loses the database whenever the site does, which is no news.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


def seat(player_ids, **terms):
    """Seats two players, or one with the bot. Their seeds come over their sockets."""
    with suppress(OperationalError, InterfaceError), transaction.atomic():
        # A commit can succeed and yet be reported as failed.
        if table_id := services.current_table_id(player_ids[0]):
            return table_id
        bot = "master" if len(player_ids) == 1 else ""
        terms = services.Terms(length=3, **terms)
        table = services.open_table(player_id=player_ids[0], terms=terms, bot=bot)
        for player_id in player_ids[1:]:
            services.take_seat(table_id=table.id, player_id=player_id)
        return table.id


def live_tables():
    with suppress(OperationalError, InterfaceError):
        live = Table.objects.filter(status__in=[Table.Status.STARTING, Table.Status.PLAYING])
        return {"versions": dict(live.values_list("pk", "version"))}


def books():
    return {
        "tables": {table.id: _record(table) for table in Table.objects.all()},
        "balances": dict(Wallet.objects.values_list("name", "balance")),
    }


def _record(table):
    transfers = Transfer.objects.filter(table_id=table.id)
    return {
        "stake": table.stake,
        "end": table.end,
        "winner": table.winner,
        "players": [seat.player_id for seat in table.seats.all()],
        "log": match_log(table) if table.end else None,
        "events": [
            {**event.data, "kind": event.kind, "number": event.number, "at": event.at.timestamp()}
            for event in table.events.order_by("number")
        ],
        "transfers": list(transfers.values_list("source__name", "target__name", "amount")),
    }

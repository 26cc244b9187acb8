"""Take a fitting open table, or open one."""

import zlib

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Abs

from accounts.models import Connection, Player
from accounts.refusal import Refusal
from games.models import Seat, Table
from games.table import services
from games.table.snapshot import Snapshot
from lobby.tables.rows import load_viewers

TABLES_TRIED = 10
# These concern one table. Any other refusal would be the same at the next.
TRY_THE_NEXT = {"table_full", "table_closed", "blocked"}


@transaction.atomic
def quick_match(*, player: Player, terms: services.Terms) -> Snapshot:
    _queue_for(terms)
    for table_id in _fitting_tables(player, terms)[:TABLES_TRIED]:
        try:
            return services.take_seat(table_id=table_id, player_id=player.pk)
        except Refusal as refusal:
            if refusal.reason not in TRY_THE_NEXT:
                raise
    return services.open_table(player_id=player.pk, terms=terms)


def _queue_for(terms: services.Terms) -> None:
    """One seeker at a time, or two who press together would each open a table.

    SQLite's transactions already take turns.
    """
    if connection.vendor == "postgresql":
        key = zlib.crc32(f"quick:{terms.length}:{terms.opening}:{terms.stake}".encode())
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])


def _fitting_tables(player: Player, terms: services.Terms) -> QuerySet[Seat, str]:
    """Hosts who are online come first, and among them the nearest in rating."""
    avoided = load_viewers([player.pk])[player.pk].avoids
    hosts = Seat.objects.filter(
        table__status=Table.Status.OPEN,
        table__is_private=False,
        table__length=terms.length,
        table__opening=terms.opening,
        table__stake=terms.stake,
    ).exclude(player__in={player.pk, *avoided})
    online = Exists(Connection.objects.filter(player=OuterRef("player")))
    distance = Abs(F("player__rating") - player.rating)
    return hosts.order_by(online.desc(), distance, "taken_at").values_list("table_id", flat=True)

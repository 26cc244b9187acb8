"""Scenes made of finished matches, and what the stored events say afterwards."""

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Sum
from django.utils import timezone

from accounts.models import Player
from games.models import Event, Seat, Table
from games.review.analysing import request_analysis
from games.review.models import Analysis
from games.table.snapshot import load_snapshot
from tests import tables
from tests.load.scenes import new_player

ANALYSED_TURNS_A_SECOND = 40
EVENTS_PER_STORED_MATCH = 10


@transaction.atomic
def finished_match():
    return tables.play_out(tables.start(new_player()[0], new_player()[0], length=3))


def matches_to_analyse(seconds):
    """More turns than can be analysed in that time."""
    table_ids, turns = [], 0
    while turns < seconds * ANALYSED_TURNS_A_SECOND:
        table = finished_match()
        table_ids.append(table.id)
        turns += table.state.match.turn
    return table_ids


def analyse(table_ids):
    for table_id in table_ids:
        request_analysis(table_id=table_id)


def analysis_progress():
    return Analysis.objects.aggregate(
        turns_analysed=Sum("turns_done"), turns_to_analyse=Sum("turns_total")
    )


def time_outs_lateness(table_ids):
    """Seconds from each deadline to the server's stepping in, or until now if it has not."""
    late = []
    for table_id in table_ids:
        deadline = None
        for event in Event.objects.filter(table_id=table_id).order_by("number"):
            at = event.at.timestamp()
            if event.kind in ("timeout", "extension"):
                late.append(at - deadline)
            if event.kind == "extension":
                deadline = at + settings.TAVLA_EXTENSION_SECONDS
            elif event.kind in ("play", "game_started"):
                deadline = at + settings.TAVLA_TURN_SECONDS
        overdue = timezone.now().timestamp() - load_snapshot(table_id).state.deadline
        late += [overdue] if overdue > 2 else []
    return late


@transaction.atomic
def store_history(count):
    """Copies of one real match, shared out among the players, each with its first events."""
    players = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    original = finished_match().id
    columns = Table.objects.filter(pk=original).values().get() | {"dice_counted": True}
    del columns["id"]
    for first in range(0, count, 1000):
        copies = Table.objects.bulk_create(
            Table(**columns) for _ in range(min(1000, count - first))
        )
        Seat.objects.bulk_create(
            Seat(
                table=table,
                index=index,
                player_id=players[(number + index) % len(players)],
                is_active=False,
                won=index == table.winner,
            )
            for number, table in enumerate(copies)
            for index in (0, 1)
        )
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO games_event (table_id, number, kind, data, at)"
            " SELECT t.id, e.number, e.kind, e.data, e.at FROM games_table t, games_event e"
            " WHERE t.status = 'finished' AND t.id <> %s AND e.table_id = %s AND e.number <= %s",
            [original, original, EVENTS_PER_STORED_MATCH],
        )
        # What autovacuum would have done long ago on a site this old. SQLite gets no such help.
        if connection.vendor == "postgresql":
            transaction.on_commit(lambda: connection.cursor().execute("VACUUM ANALYZE"))

"""Which players have a table open, across all web processes."""

import time
from datetime import datetime, timedelta

from accounts.live.broadcast import broadcast
from accounts.live.connections import players_at
from accounts.models import Connection
from games.models import Heartbeat
from games.table.publishing import table_group

PROCESS_PREFIX = "web:"
DEAD_AFTER_SECONDS = 12


def presence_at(table_id: str) -> dict[str, object]:
    # The time is taken first, so that of two messages the later has seen at least as much.
    return {
        "type": "presence.changed",
        "at": time.time(),
        "players": players_at(table_group(table_id)),
    }


def announce_presence(table_id: str) -> None:
    broadcast(table_group(table_id), presence_at(table_id))


def announce_topics(topics: set[str]) -> None:
    prefix = table_group("")
    for topic in topics:
        if topic.startswith(prefix):
            announce_presence(topic.removeprefix(prefix))


def forget_dead_processes(now: datetime) -> None:
    """A killed web process cannot unregister its own sockets."""
    silent = Heartbeat.objects.filter(
        name__startswith=PROCESS_PREFIX, at__lt=now - timedelta(seconds=DEAD_AFTER_SECONDS)
    )
    for process in silent:
        sockets = Connection.objects.filter(process=process.name.removeprefix(PROCESS_PREFIX))
        topics = set(sockets.values_list("topic", flat=True))
        sockets.delete()
        process.delete()
        announce_topics(topics)

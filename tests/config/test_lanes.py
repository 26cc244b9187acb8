"""No clock waits for a search, and no bot for an analysis."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from config.server.lanes import TABLE_THREADS, LanedPool
from games import tasks
from games.models import Table
from games.table import publishing
from games.table.state import Wait
from tests.tables import start

SEARCH_THREADS = 2


@pytest.mark.parametrize(
    ("busy", "width", "free", "free_width"),
    [
        ("analysis", 1, "tables", TABLE_THREADS),
        ("analysis", 1, "engine", SEARCH_THREADS),
        ("engine", SEARCH_THREADS, "tables", TABLE_THREADS),
    ],
)
def test_a_backlog_keeps_to_its_own_threads(busy, width, free, free_width):
    pool, started, release = LanedPool(SEARCH_THREADS), [], threading.Event()

    def apply(queue, task):
        request = {"delivery_info": {"routing_key": queue}}
        return pool.on_apply(task, ("name", "id", request), {}, lambda result: None)

    def long_task(*_):
        started.append(threading.get_ident())
        release.wait(30)

    backlog = [apply(busy, long_task) for _ in range(12)]
    together = threading.Barrier(free_width + 1)
    for _ in range(free_width):
        apply(free, lambda *_: together.wait(20))
    together.wait(20)
    assert len(started) <= width
    release.set()
    for task in backlog:
        task.wait(20)
    assert len(started) == 12
    assert len(set(started)) <= width


def test_the_sweep_sends_searches_to_the_engine_and_clocks_to_the_tables(ayse, mehmet, monkeypatch):
    queues = {}
    monkeypatch.setattr(
        publishing,
        "try_to_queue",
        lambda _, table_id, queue, **__: queues.update({table_id: queue}),
    )
    thinking, waiting = start(ayse, bot="master"), start(mehmet, bot="master")
    for table, wait in ((thinking, Wait.ENGINE), (waiting, Wait.PLAYER)):
        state = table.state.to_json() | {"wait": wait}
        due_at = timezone.now() - timedelta(seconds=1)
        Table.objects.filter(pk=table.id).update(state=state, due_at=due_at)
    tasks.sweep()
    assert queues == {thinking.id: "engine", waiting.id: "tables"}

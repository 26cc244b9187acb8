"""Celery on threads of this process: one stock worker for each queue, and beat.

Each queue has its own pool, so that a clock never waits for a search or a mail server.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, beat
from celery.concurrency.thread import TaskPool

from accounts.messaging.queueing import (
    ANALYSIS_QUEUE,
    BOTS_QUEUE,
    DELIVERY_QUEUE,
    ENGINE_QUEUE,
    TABLES_QUEUE,
)
from config.celery import app
from config.server import broker

THREADS = {
    TABLES_QUEUE: 4,
    # A search keeps a core busy. All threads together must fit the database pool.
    ENGINE_QUEUE: min(os.cpu_count() or 1, 6),
    BOTS_QUEUE: 1,
    DELIVERY_QUEUE: 4,
    ANALYSIS_QUEUE: 1,
}


class Pool(TaskPool):
    """Celery stops a pool before the threads that feed it. What they bring then is dropped."""

    def on_apply(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().on_apply(*args, **kwargs)
        except RuntimeError:
            if self.active:
                raise
            return None


def worker_options(queue: str, threads: int) -> dict[str, Any]:
    return {
        "queues": [queue],
        "hostname": f"{queue}@{os.getpid()}",
        # Forked workers would close the database pool after each task.
        "pool_cls": Pool,
        "concurrency": threads,
        # With a prefetch limit, a thread pool's worker stalls for up to 2 s once it is reached.
        "prefetch_multiplier": 0,
        "without_gossip": True,
        "without_heartbeat": True,
        "without_mingle": True,
    }


@contextmanager
def background_workers(threads: dict[str, int]) -> Iterator[None]:
    """On leaving, running tasks end and queued ones are dropped: the database knows what is due."""
    app.loader.import_default_modules()
    broker.closed.clear()
    workers = [_worker(queue, count) for queue, count in threads.items()]
    for worker in workers:
        threading.Thread(target=worker.start, name=worker.hostname, daemon=True).start()
    try:
        yield
    finally:
        broker.closed.set()
        for worker in workers:
            worker.stop()


class Scheduler(beat.Scheduler):
    """Runs every entry at start-up, and so needs no file of last runs for a crash to corrupt."""

    def setup_schedule(self) -> None:
        super().setup_schedule()
        self._make_all_due()

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery would wake 10 ms before each entry is due, and spin until it is."""
        return n

    def tick(self, *args: Any, **kwargs: Any) -> float:
        # After the system clock is set back, Celery would wait for it to catch up.
        now = self.app.now()
        if any(entry.last_run_at > now for entry in self.schedule.values()):
            self._make_all_due()
            self.populate_heap()
        return float(super().tick(*args, **kwargs))

    def _make_all_due(self) -> None:
        for entry in self.schedule.values():
            entry.last_run_at = self.app.now() - entry.schedule.run_every


@contextmanager
def background_beat() -> Iterator[None]:
    service = beat.EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    service.start()
    try:
        yield
    finally:
        service.service.stop()


def _worker(queue: str, threads: int) -> Any:
    # Celery keeps the choice of queues in the app, so each worker needs an app of its own.
    own = Celery(app.main, set_as_current=False, fixups=[], task_cls=app.task_cls)
    own.config_from_object("django.conf:settings", namespace="CELERY")
    # A process has only one of Celery's event loops, which is left for a foreground worker.
    return own.WorkController(**worker_options(queue, threads), use_eventloop=False)

"""The embedded shape's Celery worker, with a ticker in place of beat."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool
from django.conf import settings

from config.celery import app

logger = logging.getLogger(__name__)

THREADS = 6
ANALYSIS_QUEUE = "analysis"


class TwoLanePool(TaskPool):
    """The analysis queue has one thread of its own, and never takes one from the tables."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.slow_lane = ThreadPoolExecutor(max_workers=1, thread_name_prefix=ANALYSIS_QUEUE)

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any] | None = None,
        callback: Callable[..., Any] | None = None,
        accept_callback: Callable[..., Any] | None = None,
        **options: Any,
    ) -> ApplyResult:
        _name, _id, request, *_ = args
        is_slow = request["delivery_info"]["routing_key"] == ANALYSIS_QUEUE
        lane = self.slow_lane if is_slow else self.executor
        return ApplyResult(
            lane.submit(apply_target, target, args, kwargs, callback, accept_callback)
        )


class EmbeddedWorker:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._queues = [app.conf.task_default_queue, ANALYSIS_QUEUE]
        self._worker = app.WorkController(
            pool_cls=TwoLanePool,
            queues=self._queues,
            concurrency=THREADS,
            # With a prefetch limit, the in-memory transport stalls for seconds once it is reached.
            prefetch_multiplier=0,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )

    def start(self) -> None:
        threading.Thread(target=self._worker.start, name="celery", daemon=True).start()
        threading.Thread(target=self._tick, name="ticker", daemon=True).start()

    def stop(self) -> None:
        """Let running tasks end. Queued ones are dropped: the database knows what is owed."""
        self._stopping.set()
        for queue in self._queues:
            self._worker.consumer.cancel_task_queue(queue)
        self._worker.timer.stop()
        self._worker.pool.executor.shutdown(cancel_futures=True)
        self._worker.pool.slow_lane.shutdown(cancel_futures=True)

    def _tick(self) -> None:
        schedule = settings.CELERY_BEAT_SCHEDULE
        due = dict.fromkeys(schedule, time.monotonic())
        while not self._stopping.wait(max(0.0, min(due.values()) - time.monotonic())):
            name = min(due, key=due.__getitem__)
            entry = schedule[name]
            due[name] = time.monotonic() + entry["schedule"]
            try:
                app.send_task(entry["task"], **entry.get("options", {}))
            except Exception:
                logger.exception("Could not queue %s", entry["task"])

"""The embedded shape's Celery worker, with a ticker in place of beat."""

import logging
import threading
import time

from django.conf import settings

from accounts.queueing import ANALYSIS_QUEUE, ENGINE_QUEUE, TABLES_QUEUE
from config.celery import app
from config.server.lanes import LanedPool, search_threads

logger = logging.getLogger(__name__)

QUEUES = [TABLES_QUEUE, ENGINE_QUEUE, ANALYSIS_QUEUE]


class EmbeddedWorker:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._worker = app.WorkController(
            pool_cls=LanedPool,
            queues=QUEUES,
            concurrency=search_threads(),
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
        self._stopping.set()
        for queue in QUEUES:
            self._worker.consumer.cancel_task_queue(queue)
        self._worker.timer.stop()
        self._worker.pool.close_lanes()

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

"""A Celery pool with threads of its own for each queue, so that no clock waits for a search."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool

from accounts.queueing import ANALYSIS_QUEUE, ENGINE_QUEUE, TABLES_QUEUE

TABLE_THREADS = 4
# A search keeps a core busy. With the tables' threads, these must fit the database pool.
MOST_SEARCH_THREADS = 6


def search_threads() -> int:
    return min(os.cpu_count() or 1, MOST_SEARCH_THREADS)


class LanedPool(TaskPool):
    """The worker's concurrency is the number of bots that think at once."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lanes = {
            ENGINE_QUEUE: self.executor,
            TABLES_QUEUE: ThreadPoolExecutor(TABLE_THREADS, thread_name_prefix=TABLES_QUEUE),
            ANALYSIS_QUEUE: ThreadPoolExecutor(1, thread_name_prefix=ANALYSIS_QUEUE),
        }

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
        lane = self.lanes[request["delivery_info"]["routing_key"]]
        return ApplyResult(
            lane.submit(apply_target, target, args, kwargs, callback, accept_callback)
        )

    def close_lanes(self) -> None:
        """Running tasks end. Queued ones are dropped: the database knows what is owed."""
        for lane in self.lanes.values():
            lane.shutdown(cancel_futures=True)

    def on_stop(self) -> None:
        self.close_lanes()
        super().on_stop()

"""Database work for sockets, on threads of its own so that one slow query stalls no other."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import OperationalError, close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

# With the database away each job takes seconds to fail, and the queue would only grow.
LONGEST_QUEUE_SECONDS = 5

_threads = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="socket-db")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    loop = asyncio.get_running_loop()
    job = partial(work, *args, **kwargs)
    return await loop.run_in_executor(_threads, _run, job, time.monotonic())


def _run(work: Callable[[], T], queued_at: float) -> T:
    if time.monotonic() - queued_at > LONGEST_QUEUE_SECONDS:
        raise OperationalError("waited too long for a database thread")
    try:
        return work()
    finally:
        close_old_connections()

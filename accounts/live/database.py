"""Database work for sockets, on threads of its own so that one slow query stalls no other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

_threads = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="socket-db")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_threads, _run, partial(work, *args, **kwargs))


def _run(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()

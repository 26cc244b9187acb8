"""SQLite has one writer, and each commit waits for the disk. Work that queues up shares one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import transaction

from accounts.messaging import broadcast
from accounts.messaging.database import QUEUE_SECONDS, in_database

P = ParamSpec("P")
T = TypeVar("T")

# Every other writer waits for the whole batch.
MOST_AT_ONCE = 16

# Never behind a socket's other work. With one connection, SQLite also keeps its cache of pages.
_thread = ThreadPoolExecutor(1, thread_name_prefix="commits")
_waiting: list[tuple[Callable[[], Any], asyncio.Future[Any], float]] = []
_writer: asyncio.Task[None] | None = None


async def in_shared_commit(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For quick work that is atomic by itself. Its result comes only after the commit.

    It may be rolled back and run again, so it must leave all but the database to `on_commit`.
    """
    global _writer
    if settings.DATABASE_URL:  # PostgreSQL shares syncs by itself.
        return await _run(in_database, partial(work, *args, **kwargs))
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _waiting.append((partial(work, *args, **kwargs), answer, time.monotonic()))
    if _writer is None or _writer.done():
        _writer = asyncio.create_task(_write())
    return await answer


async def _run(on_thread: Callable[..., Awaitable[T]], work: Callable[[], T]) -> T:
    held: broadcast.Held = []
    try:
        return await on_thread(broadcast.holding, held, work)
    finally:
        broadcast.release(held)


async def _write() -> None:
    on_thread = partial(asyncio.get_running_loop().run_in_executor, _thread)
    while batch := _waiting[:MOST_AT_ONCE]:
        del _waiting[:MOST_AT_ONCE]
        for *_, queued_at in batch:
            QUEUE_SECONDS.observe(time.monotonic() - queued_at)
        try:
            outcomes = await _run(on_thread, partial(_commit_together, [job[0] for job in batch]))
        except Exception as error:
            # The database is out of reach, and those behind would each wait as long again.
            batch += _waiting
            _waiting.clear()
            outcomes = [error] * len(batch)
        for (_, answer, _), outcome in zip(batch, outcomes, strict=True):
            if answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)
        # Sockets draw their results now, rather than fight the next batch for the interpreter.
        await asyncio.sleep(0)


def _commit_together(jobs: list[Callable[[], Any]]) -> list[Any]:
    """Each job's result or exception."""
    if len(jobs) > 1:
        has_begun = False
        try:
            with transaction.atomic():
                has_begun = True
                return [_outcome(job, fatal=DatabaseError) for job in jobs]
        except DatabaseError:
            if not has_begun:
                raise
    # A savepoint would not do: some errors roll back the whole of SQLite's transaction, and
    # others come only at its commit. Alone, each job meets only its own.
    return [_outcome(job) for job in jobs]


def _outcome(job: Callable[[], Any], fatal: type[Exception] | tuple[()] = ()) -> Any:
    try:
        return job()
    except fatal:
        raise
    except Exception as error:
        return error

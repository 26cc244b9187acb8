"""Actions at tables go first, and other work in the process pauses for them.

Python runs one thread at a time. An action lets go of the interpreter at every query and write,
and beside a busy thread it must queue to get it back, dozens of times over. Threads have no
priorities, so other work calls `give_way` often: at each query, model instance and template
variable by itself, and by hand in a long loop that has none of those.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection
from django.db.models.signals import post_init
from django.dispatch import receiver

T = TypeVar("T")

# Work pauses for this long in all, and for as long again as it has run. So it is never starved.
GRACE_SECONDS = 0.05
SHORTEST_PAUSE_SECONDS = 0.002
# How long a thread may keep the interpreter from another.
TURN_SECONDS = 0.0005
# An action is not known to be one until the event loop has read it, which takes several turns.
# Shorter ones cost CPU, so they last only while work of low priority is under way.
SHORT_TURN_SECONDS = 0.0001


class _Work(threading.local):
    """Not a context variable, which a broadcast would carry over to the event loop."""

    began: float | None = None
    paused_seconds = 0.0
    grace_seconds = GRACE_SECONDS


_work = _Work()
_actions = 0
_actions_ended = threading.Condition()
_workers = 0
_workers_lock = threading.Lock()


@contextmanager
def urgent() -> Iterator[None]:
    """Around a table's action, or its showing. It must not wait for work of low priority."""
    global _actions
    with _actions_ended:
        _actions += 1
    try:
        yield
    finally:
        with _actions_ended:
            _actions -= 1
            if not _actions:
                _actions_ended.notify_all()


@contextmanager
def low_priority(grace_seconds: float | None = None) -> Iterator[None]:
    """Around work on a thread other than the event loop's. It also serves as a decorator."""
    outer = _work.began, _work.paused_seconds, _work.grace_seconds
    _work.began, _work.paused_seconds = time.monotonic(), 0
    _work.grace_seconds = grace_seconds or GRACE_SECONDS
    try:
        with _short_turns(), connection.execute_wrapper(_before_query):
            yield
    finally:
        _work.began, _work.paused_seconds, _work.grace_seconds = outer


def is_low_priority() -> bool:
    return _work.began is not None


def give_way() -> None:
    """Work of low priority waits here for the actions under way. Anything else goes straight on."""
    # A transaction holds locks, which the action may need.
    if not _actions or _work.began is None or connection.in_atomic_block:
        return
    now = time.monotonic()
    seconds = _work.grace_seconds + (now - _work.began) - 2 * _work.paused_seconds
    if seconds >= SHORTEST_PAUSE_SECONDS:
        with _actions_ended:
            _actions_ended.wait_for(lambda: not _actions, seconds)
        _work.paused_seconds += time.monotonic() - now


def giving_way(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item


@contextmanager
def _short_turns() -> Iterator[None]:
    global _workers
    with _workers_lock:
        _workers += 1
        sys.setswitchinterval(SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        with _workers_lock:
            _workers -= 1
            if not _workers:
                sys.setswitchinterval(TURN_SECONDS)


def _before_query(execute: Callable, sql: str, *details: Any) -> Any:
    if not sql.startswith("BEGIN"):  # SQLite's write lock is already held.
        give_way()
    return execute(sql, *details)


@receiver(post_init)
def _after_instance(**_: Any) -> None:
    give_way()

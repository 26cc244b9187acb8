"""Keeps callers from queueing up behind a server that does not answer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

REST_FACTOR = 3


class Breaker:
    """After a failure, fails at once for three times as long as that failure took.

    So a refused connection costs no rest, and a silent server a quarter of the time at most.
    """

    def __init__(self, failure: type[Exception]) -> None:
        self._failure = failure
        self._resting_until = 0.0

    @contextmanager
    def guard(self) -> Iterator[None]:
        started = time.monotonic()
        if started < self._resting_until:
            raise self._failure("not tried, since it failed a moment ago")
        try:
            yield
        except self._failure:
            now = time.monotonic()
            self._resting_until = now + REST_FACTOR * (now - started)
            raise

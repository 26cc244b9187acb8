"""Keeps callers from queueing up behind a server that does not answer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

OPEN_FACTOR = 3


class CircuitBreaker:
    """After a failure, fails at once for three times as long as that failure took.

    A refused connection is therefore retried at once, and a server that does not answer takes
    at most a quarter of a caller's time.
    """

    def __init__(self, failure: type[Exception]) -> None:
        self._failure = failure
        self._open_until = 0.0

    @contextmanager
    def guard(self) -> Iterator[None]:
        started = time.monotonic()
        if started < self._open_until:
            raise self._failure("not tried, since it failed a moment ago")
        try:
            yield
        except self._failure:
            now = time.monotonic()
            self._open_until = now + OPEN_FACTOR * (now - started)
            raise

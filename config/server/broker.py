"""The embedded shape's broker: Kombu's in-memory transport, woken by a task instead of polling."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

_queued = threading.Event()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **options: Any) -> None:
        super()._put(queue, message, **options)
        _queued.set()


class Transport(memory.Transport):
    Channel = Channel
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None, **options: Any) -> None:
        # Cleared before looking, so that a task queued meanwhile ends the wait at once.
        _queued.clear()
        try:
            self.cycle.get(self._deliver)
        except Empty:
            if not _queued.wait(timeout):
                raise TimeoutError from None

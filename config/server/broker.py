"""The embedded shape's broker: Kombu's in-memory transport, with workers that wait and do not poll.

A worker must take from one queue only.
"""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

WAIT_SECONDS = 2
# A worker that was waiting when it was stopped has no pool left to run what arrives.
closed = threading.Event()


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        message = self._queue_for(queue).get(timeout=WAIT_SECONDS)
        if closed.is_set():
            raise Empty
        return message


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = 0.01

    def _deliver(self, message: Any, queue: str) -> None:
        # Kombu would warn of one that was taken just as its worker stopped.
        if queue in (self._callbacks or ()) or not closed.is_set():
            super()._deliver(message, queue)

"""Daphne, with the site's limits."""

import gc
import sys
from collections.abc import Callable

from daphne.server import Server, twisted_loop
from django.conf import settings

# A message somewhat past the limit is refused by name; far past it, the socket is closed unread.
HARD_LIMIT_FACTOR = 32


class WebServer(Server):
    def __init__(
        self, application: Callable, host: str, port: int, on_ready: Callable[[], None]
    ) -> None:
        interface = host.replace(":", r"\:")
        most_bytes = settings.TAVLA_MESSAGE_BYTES * HARD_LIMIT_FACTOR
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            websocket_max_message_size=most_bytes,
            websocket_max_frame_size=most_bytes,
            websocket_timeout=-1,
            ping_interval=10,
            ping_timeout=10,
            ready_callable=self._ready,
        )
        self._on_ready = on_ready

    def _ready(self) -> None:
        # Python work on a worker thread must not hold sockets up, nor must the collector.
        sys.setswitchinterval(0.0005)
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        twisted_loop.call_soon(self._on_ready)

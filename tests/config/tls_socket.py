"""A blocking WebSocket client for TLS.

websockets' own blocking client reads on one thread while another writes. OpenSSL does not allow
that, and about one handshake in a hundred is never sent. Here one thread does both.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from websockets.asyncio.client import connect


class TlsSocket:
    def __init__(self, address, **options):
        self._connect = lambda: connect(address, **options)
        self._runner = asyncio.Runner()
        # Not the test's own thread, where Playwright may be running a loop.
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self):
        try:
            self._websocket = self._run(self._connect)
        except BaseException:
            self._end_thread()
            raise
        return self

    def send(self, message):
        self._run(lambda: self._websocket.send(message))

    def recv(self, timeout):
        return self._run(lambda: asyncio.wait_for(self._websocket.recv(), timeout))

    def close(self):
        self._run(self._websocket.close)
        self._end_thread()

    def _run(self, begin):
        async def call():
            return await begin()

        return self._thread.submit(self._runner.run, call()).result()

    def _end_thread(self):
        self._thread.submit(self._runner.close).result()
        self._thread.shutdown()

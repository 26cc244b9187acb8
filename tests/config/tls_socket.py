"""A blocking WebSocket client for TLS.

websockets' own blocking client reads on one thread while another writes. OpenSSL does not allow
that, and about one handshake in a hundred is never sent. Here one thread does both.
"""

import asyncio

from websockets.asyncio.client import connect


class TlsSocket:
    def __init__(self, address, **options):
        self._address, self._options = address, options
        self._runner = asyncio.Runner()

    def __enter__(self):
        try:
            self._websocket = self._runner.run(self._connect())
        except BaseException:
            self._runner.close()
            raise
        return self

    async def _connect(self):
        return await connect(self._address, **self._options)

    def send(self, message):
        self._runner.run(self._websocket.send(message))

    def recv(self, timeout):
        return self._runner.run(asyncio.wait_for(self._websocket.recv(), timeout))

    def close(self):
        with self._runner:
            self._runner.run(self._websocket.close())

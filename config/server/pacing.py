"""An address that asks for too much waits its turn, before any work is done for it."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.live.allowance import address_of, requests_of
from accounts.live.origin import deny
from accounts.refusal import Refusal

# In pages' worth of the server's time.
SOCKET_COST = 4
STATIC_FILE_COST = 0.1
LONGEST_WAIT_SECONDS = 3


class Paced:
    def __init__(self, application: Callable) -> None:
        self.application = application
        self._lanes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        address = address_of(scope)
        allowance, cost = requests_of(address), _cost(scope)
        seconds = allowance.spend(cost)
        if seconds > LONGEST_WAIT_SECONDS:
            allowance.spend(-cost)
            # A prompt refusal would only bring the next request sooner.
            await asyncio.sleep(LONGEST_WAIT_SECONDS)
            refuse = deny if scope["type"] == "websocket" else _too_many_requests
            await refuse(scope, receive, send)
            return
        if seconds:
            await asyncio.sleep(seconds)
        if scope["type"] == "websocket":
            await self.application(scope, receive, send)
            return
        # Django gives each request a thread, and many at once would crowd the sockets' one out.
        lanes = self._lanes.setdefault(address, asyncio.Semaphore(settings.TAVLA_REQUESTS_AT_ONCE))
        async with lanes:
            await self.application(scope, receive, send)


def _cost(scope: dict[str, Any]) -> float:
    if scope["type"] == "websocket":
        return SOCKET_COST
    return STATIC_FILE_COST if scope["path"].startswith(settings.STATIC_URL) else 1


async def _too_many_requests(scope: dict[str, Any], receive: Callable, send: Callable) -> None:
    message = _("Too many requests come from your network. Please wait a moment.")
    text = Refusal("too_fast", message).in_each_language()
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"retry-after", b"%d" % LONGEST_WAIT_SECONDS),
    ]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": text})

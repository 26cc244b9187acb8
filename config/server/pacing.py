"""An address that asks for too much waits its turn, before any work is done for it."""

import asyncio
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.live.allowance import Allowance, address_of, requests_of
from accounts.live.origin import deny
from accounts.refusal import Refusal

# Costs are in quick pages. A slower page counts as several, but no more than MOST_FOR_A_PAGE,
# since on a busy site it is slow through no fault of the visitor's.
QUICK_PAGE_SECONDS = 0.01
MOST_FOR_A_PAGE = 5
SOCKET_COST = 4
STATIC_FILE_COST = 0.1
LONGEST_WAIT_SECONDS = 3


class Paced:
    def __init__(self, application: Callable) -> None:
        self.application = application
        self._lanes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        is_socket = scope["type"] == "websocket"
        if await _await_turn(requests_of(address_of(scope)), _cost(scope)):
            handler = self.application if is_socket else self._serve_in_a_lane
        else:
            handler = deny if is_socket else _too_many_requests
        await handler(scope, receive, send)

    async def _serve_in_a_lane(
        self, scope: dict[str, Any], receive: Callable, send: Callable
    ) -> None:
        """Django gives each request a thread, and many at once would crowd the sockets out."""
        address = address_of(scope)
        lanes = self._lanes.setdefault(address, asyncio.Semaphore(settings.TAVLA_REQUESTS_AT_ONCE))
        async with lanes:
            started = time.monotonic()
            await self.application(scope, receive, send)
            pages = min((time.monotonic() - started) / QUICK_PAGE_SECONDS, MOST_FOR_A_PAGE)
            # The answer has gone out. It is the address's next request that waits.
            seconds = requests_of(address).spend(max(0, pages - 1) * _cost(scope))
            await asyncio.sleep(min(seconds, LONGEST_WAIT_SECONDS))


async def _await_turn(allowance: Allowance, cost: float) -> bool:
    """False if it is too far off. A prompt refusal would only bring the next request sooner."""
    seconds = allowance.spend(cost)
    is_near = seconds <= LONGEST_WAIT_SECONDS
    if not is_near:
        allowance.spend(-cost)
    if seconds:
        await asyncio.sleep(min(seconds, LONGEST_WAIT_SECONDS))
    return is_near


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

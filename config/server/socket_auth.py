"""Who is on a socket."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from channels.auth import get_user
from channels.middleware import BaseMiddleware
from channels.sessions import SessionMiddlewareStack
from django.db import Error as DatabaseError

from accounts.live.consumer import CLOSE_TRY_LATER
from accounts.live.database import in_database

logger = logging.getLogger(__name__)

# Daphne drops a handshake that has had no answer for 5 s.
LOOKUP_SECONDS = 4


class _Authentication(BaseMiddleware):
    """With the database away, Channels' own fails the handshake, which tells a client nothing."""

    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        lookup = asyncio.create_task(in_database(get_user.func, scope))
        try:
            user = await asyncio.wait_for(lookup, LOOKUP_SECONDS)
        except (DatabaseError, TimeoutError) as error:
            logger.warning("The database failed a new socket: %r", error)
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": CLOSE_TRY_LATER})
        else:
            await super().__call__({**scope, "user": user}, receive, send)


def with_user(application: Callable) -> Callable:
    """Puts `session` and `user` in the scope, as Channels' AuthMiddlewareStack does."""
    return SessionMiddlewareStack(_Authentication(application))

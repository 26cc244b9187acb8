"""The base of every socket. By itself it keeps a page's header up to date."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, ClassVar
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.live import connections, incoming
from accounts.live.allowance import address_of, messages_of
from accounts.live.broadcast import EVERYONE, player_group
from accounts.live.database import in_database
from accounts.live.partials import cached_template
from accounts.refusal import Refusal
from accounts.wallet.ledger import wallet_of

logger = logging.getLogger(__name__)

# htmx reconnects after 1006 and 1011-1013 only, which autobahn will not send; socket.js
# reconnects after anything but these two.
CLOSE_SIGNED_OUT = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_TRY_LATER = 4429
LONGEST_HANDSHAKE_SECONDS = 3


class LiveConsumer(AsyncWebsocketConsumer):
    """Subclasses override `topic`, `opened`, `closed` and `handle`."""

    open_sockets: ClassVar[set["LiveConsumer"]] = set()
    topic = "site"

    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        self._joined: list[str] = []
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Not in `disconnect`, which a crash or a cancelled task skips.
            await asyncio.shield(self._release())

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a shared thread before each message, to tidy connections.
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            # Half-opened or half-updated, it could stay wrong unnoticed. The client reconnects.
            logger.warning("The database failed a socket of %s: %r", self.topic, error)
            await self.close(CLOSE_TRY_LATER)

    async def connect(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("lang", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.player_id: int | None = self.scope["user"].pk
        self.session_key: str | None = self.scope["session"].session_key
        self.sent_at = 0.0
        address = address_of(self.scope)
        self._allowance = messages_of(self.player_id or address)
        self._is_closing = False
        self._last_transfer = 0
        self.connection = connections.describe(
            player_id=self.player_id, address=address, topic=self.topic
        )
        if debt_seconds := self._allowance.spend(0):
            # A flooder who comes straight back waits for the handshake, at no cost to the site.
            await asyncio.sleep(min(debt_seconds, LONGEST_HANDSHAKE_SECONDS))
        await self.accept()
        try:
            self.spend(0)
            await in_database(connections.register, self.connection)
        except Refusal as refusal:
            await self.refuse(refusal)
            await self.close(CLOSE_TRY_LATER)
            return
        self.open_sockets.add(self)
        await self.join(EVERYONE)
        if self.player_id:
            await self.join(player_group(self.player_id))
            await self._show_balance((await in_database(wallet_of, self.player_id)).balance)
        await self.opened()

    async def opened(self) -> None:
        """The socket is accepted and registered."""

    async def closed(self) -> None:
        """The socket is gone from the register."""

    async def handle(self, message: dict[str, Any]) -> None:
        """Act on a client's message, or raise a Refusal."""
        raise incoming.malformed()

    async def join(self, group: str) -> None:
        self._joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def push(self, html: str) -> None:
        self.sent_at = time.monotonic()
        await self.base_send({"type": "websocket.send", "text": html})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_closing or self not in self.open_sockets:
            return
        try:
            self.spend(1)
            await self.handle(incoming.decode(text_data))
        except Refusal as refusal:
            await self.refuse(refusal)
        except DatabaseError as error:
            logger.error("The database failed a message to %s: %r", self.topic, error)
            await self.refuse(Refusal("try_again", _("The site is busy. Please try again.")))
        if self._allowance.is_flooded:
            await self.close(CLOSE_TRY_LATER)

    def spend(self, messages: int) -> None:
        if self._allowance.spend(messages):
            raise Refusal("too_fast", _("Too many messages. Slow down a little."))

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self._is_closing = True
        await super().close(code, reason)

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.language):
            text = refusal.text
        notice = cached_template("accounts/_refusal.html", self.language)
        await self.push(notice.fill(reason=refusal.reason, text=text))

    async def gold_changed(self, message: dict[str, Any]) -> None:
        if message["transfer"] > self._last_transfer:
            self._last_transfer = message["transfer"]
            await self._show_balance(message["balance"])

    async def pushes_missed(self, message: dict[str, Any]) -> None:
        """The channel layer was cut off for a while. Subclasses add what else they show."""
        if self.player_id:
            await self._show_balance((await in_database(wallet_of, self.player_id)).balance)

    async def page_changed(self, message: dict[str, Any]) -> None:
        """A part of every page, such as the site's notice, sent in each language."""
        await self.push(message["html"][self.language])

    async def session_ended(self, message: dict[str, Any]) -> None:
        """Closes the sockets of one session, or with no key all of the player's."""
        if message.get("renewed") and message["renewed"] == self.session_key:
            self.player_id = None
            await self.close(CLOSE_TRY_LATER)  # The browser comes back with its new cookie.
        elif message.get("session_key") in (None, self.session_key):
            self.player_id = None
            await self.refuse(Refusal("signed_out", _("You have been signed out.")))
            await self.close(CLOSE_SIGNED_OUT)

    async def _show_balance(self, balance: int) -> None:
        with translation.override(self.language):
            html = render_to_string("accounts/_balance.html", {"balance": balance})
        await self.push(html)

    async def _release(self) -> None:
        registered = self in self.open_sockets
        self.open_sockets.discard(self)
        try:
            for group in self._joined:
                await self.channel_layer.group_discard(group, self.channel_name)
            if registered:
                await in_database(connections.unregister, self.connection)
                await self.closed()
        except Exception as error:
            logger.warning("Could not tidy up after a socket: %r", error)
        if hasattr(self.channel_layer, "close_channel"):
            self.channel_layer.close_channel(self.channel_name)

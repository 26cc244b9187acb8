"""The socket of one viewer at one table."""

import json
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs

from django.template.loader import render_to_string
from django.utils import translation

from accounts.live.consumer import CLOSE_NOT_FOUND, LiveConsumer
from accounts.live.database import in_database
from accounts.live.partials import cached_template
from accounts.refusal import Refusal
from games import chat
from games.live import presence
from games.live.cards import Card, cards_at, load_cards
from games.live.hints import hint_for, render_hint
from games.live.html_view import render_clock, render_table
from games.live.json_view import as_json
from games.live.messages import carry_out, field, parse_command, send_command
from games.live.view import view_of
from games.table.commands import PlayerCommand
from games.table.publishing import table_group
from games.table.refusals import refusal
from games.table.snapshot import Snapshot, load_snapshot

# Messages that cost the server more take more of the sender's allowance.
EXTRA_COST = {"sync": 2, "hint": 4}


class TableConsumer(LiveConsumer):
    has_header = False

    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        self.table_id: str = scope["url_route"]["kwargs"]["table_id"]
        self.topic = table_group(self.table_id)
        query = parse_qs(scope["query_string"].decode("latin-1"))
        self.wants_json = query.get("format") == ["json"]
        self.cards: dict[int, Card] = {}
        self.version = 0
        self.seat: int | None = None
        # For white, then black: a player's id, or None for a bot or an empty seat.
        self.sides: list[int | None] = []
        self.presence: dict[str, Any] = {"at": 0, "players": []}
        await super().__call__(scope, receive, send)

    async def opened(self) -> None:
        await self.join(self.topic)
        self.presence = await in_database(presence.presence_at, self.table_id)
        try:
            await self.sync()
        except Refusal as missing:
            await self.refuse(missing)
            await self.close(CLOSE_NOT_FOUND)
            return
        if self.player_id:
            await in_database(presence.announce_presence, self.table_id)
        await self.chat_changed({})

    async def closed(self) -> None:
        if self.connection.player_id:
            await in_database(presence.announce_presence, self.table_id)

    async def handle(self, message: dict[str, Any]) -> None:
        kind = field(message, "type", str)
        if kind in EXTRA_COST:
            self.spend(EXTRA_COST[kind])
        if kind == "sync":
            await self.sync()
        elif self.player_id is None:
            raise refusal("not_seated")
        elif kind in ("chat", "mute"):
            await in_database(
                carry_out, table_id=self.table_id, player_id=self.player_id, message=message
            )
            if kind == "mute":
                await self.chat_changed({})
        elif kind == "hint":
            await self._hint(self.player_id, field(message, "turn", int))
        else:
            await self._command(parse_command(message, self.player_id))

    async def push(self, html: str) -> None:
        if self.wants_json:
            self.sent_at = time.monotonic()
        else:
            await super().push(html)

    async def refuse(self, refusal: Refusal) -> None:
        if not self.wants_json:
            return await super().refuse(refusal)
        with translation.override(self.language):
            answer = {"reason": refusal.reason, "message": refusal.text}
        await self._push_json(answer)

    async def sync(self) -> None:
        await self._show(await in_database(load_snapshot, self.table_id), whole=True)

    async def table_changed(self, message: dict[str, Any]) -> None:
        if message["version"] > self.version:
            await self._show(Snapshot.from_json(message["table"]))

    async def presence_changed(self, message: dict[str, Any]) -> None:
        if message["at"] > self.presence["at"]:
            self.presence = message
            await self._show_presence()

    async def chat_changed(self, message: dict[str, Any]) -> None:
        if self.seat is not None and self.player_id is not None and not self.wants_json:
            await self.push(await in_database(self._render_chat, self.player_id))

    async def pushes_missed(self, message: dict[str, Any]) -> None:
        await super().pushes_missed(message)
        await self._show(await in_database(load_snapshot, self.table_id))
        await self.presence_changed(await in_database(presence.presence_at, self.table_id))
        await self.chat_changed({})

    async def _command(self, command: PlayerCommand) -> None:
        try:
            snapshot = await in_database(send_command, self.table_id, command)
        except Refusal as refused:
            await self.refuse(refused)
            await self.sync()
        else:
            # The sender's answer does not depend on the channel layer.
            await self._show(snapshot)

    async def _hint(self, player_id: int, turn: int) -> None:
        snapshot = await in_database(load_snapshot, self.table_id)
        play = await hint_for(snapshot, player_id=player_id, turn=turn)
        if self.wants_json:
            await self._push_json({"hint": play.steps, "turn": turn})
        else:
            position = snapshot.state.match.position
            await self.push(render_hint(position, play, turn=turn, language=self.language))

    async def _show(self, snapshot: Snapshot, *, whole: bool = False) -> None:
        if snapshot.version <= self.version and not whole:
            return
        view = view_of(snapshot, self.player_id)
        if any(side and side.seat_id not in self.cards for side in view.sides):
            self.cards = await in_database(load_cards, [self.table_id], self.language)
        cards, now = cards_at(view, self.cards), time.time()
        whole = whole or snapshot.state.board_version > self.version
        self.version, self.seat = view.version, view.seat
        if self.wants_json:
            return await self._push_json(as_json(view, cards, now))
        if whole:
            await self.push(render_table(view, cards, self.language, now))
        else:
            await self.push(render_clock(view, self.language, now))
        sides = [view.sides[view.white], view.sides[1 - view.white]]
        players = [side.player_id if side else None for side in sides]
        if players != self.sides:
            self.sides = players
            await self._show_presence()

    async def _push_json(self, data: dict[str, Any]) -> None:
        await super().push(json.dumps(data, ensure_ascii=False, separators=(",", ":")))

    async def _show_presence(self) -> None:
        if self.sides:
            white, black = (side is None or side in self.presence["players"] for side in self.sides)
            html = cached_template(
                "games/table/presence.html", self.language, white=white, black=black
            )
            await self.push(html.fill())

    def _render_chat(self, player_id: int) -> str:
        with translation.override(self.language):
            try:
                context = chat.conversation(table_id=self.table_id, player_id=player_id)
            except Refusal:  # Unseated a moment ago.
                context = {}
            return render_to_string("games/table/chat_lines.html", context)

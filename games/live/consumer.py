"""The socket of one viewer at one table."""

from collections.abc import Callable
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from accounts.live.consumer import CLOSE_NOT_FOUND, LiveConsumer
from accounts.live.database import in_database
from accounts.live.partials import partial
from accounts.refusal import Refusal
from games import chat
from games.live import presence
from games.live.hints import render_hint
from games.live.messages import field, parse_command
from games.live.view import TableView
from games.live.viewer import Viewer, load_cards
from games.table import commands, services
from games.table.door import apply_command
from games.table.publishing import table_group
from games.table.refusals import refusal
from games.table.snapshot import Snapshot, load_snapshot

# Messages that cost the server more take more of the sender's allowance.
EXTRA_COST = {"sync": 2, "hint": 4}


class TableConsumer(LiveConsumer):
    async def __call__(self, scope: dict[str, Any], receive: Callable, send: Callable) -> None:
        self.table_id: str = scope["url_route"]["kwargs"]["table_id"]
        self.topic = table_group(self.table_id)
        self.version = 0
        self.seat: int | None = None
        # For white, then black: a player's id, or None for a bot or an empty seat.
        self.sides: list[int | None] = []
        self.presence: dict[str, Any] = {"at": 0, "players": []}
        await super().__call__(scope, receive, send)

    async def opened(self) -> None:
        self.viewer = Viewer(self.player_id, self.language, {})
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
        elif kind == "chat":
            words = {name: field(message, name, str, "") for name in ("text", "phrase")}
            await in_database(chat.say, table_id=self.table_id, player_id=self.player_id, **words)
        elif kind == "mute":
            await self._mute(self.player_id, field(message, "muted", bool))
        elif kind == "hint":
            await self._hint(self.player_id, field(message, "turn", int))
        else:
            await self._obey(parse_command(message, self.player_id))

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
        if self.seat is not None and self.player_id is not None:
            await self.push(await in_database(self._render_chat, self.player_id))

    async def pushes_missed(self, message: dict[str, Any]) -> None:
        await super().pushes_missed(message)
        await self._show(await in_database(load_snapshot, self.table_id))
        await self.presence_changed(await in_database(presence.presence_at, self.table_id))
        await self.chat_changed({})

    async def _obey(self, command: commands.PlayerCommand) -> None:
        try:
            snapshot = await in_database(self._apply, command)
        except Refusal as refused:
            await self.refuse(refused)
            await self.sync()
        else:
            # The sender's answer does not depend on the channel layer.
            await self._show(snapshot)

    def _apply(self, command: commands.PlayerCommand) -> Snapshot:
        if isinstance(command, commands.OfferRematch):
            return services.offer_rematch(table_id=self.table_id, player_id=command.player_id)
        return apply_command(table_id=self.table_id, command=command)

    async def _mute(self, player_id: int, muted: bool) -> None:
        await in_database(chat.set_muted, table_id=self.table_id, player_id=player_id, muted=muted)
        await self.chat_changed({})

    async def _hint(self, player_id: int, turn: int) -> None:
        snapshot = await in_database(load_snapshot, self.table_id)
        hint = await render_hint(snapshot, player_id=player_id, turn=turn, language=self.language)
        await self.push(hint)

    async def _show(self, snapshot: Snapshot, *, whole: bool = False) -> None:
        if snapshot.version <= self.version and not whole:
            return
        if not self.viewer.knows(snapshot):
            self.viewer.cards = await in_database(load_cards, self.table_id, self.language)
        view = TableView(snapshot, self.viewer)
        whole = whole or snapshot.state.board_version > self.version
        self.version, self.seat = snapshot.version, view.seat
        await self.push(view.table() if whole else view.clock())
        seats = snapshot.state.seats
        sides = [o.player_id if o else None for o in (seats[view.white], seats[1 - view.white])]
        if sides != self.sides:
            self.sides = sides
            await self._show_presence()

    async def _show_presence(self) -> None:
        if self.sides:
            white, black = (side is None or side in self.presence["players"] for side in self.sides)
            html = partial("games/table/presence.html", self.language, white=white, black=black)
            await self.push(html.fill())

    def _render_chat(self, player_id: int) -> str:
        with translation.override(self.language):
            try:
                context = chat.conversation(table_id=self.table_id, player_id=player_id)
            except Refusal:  # Unseated a moment ago.
                context = {}
            return render_to_string("games/table/chat_lines.html", context)

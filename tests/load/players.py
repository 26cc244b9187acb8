"""Tables as a browser plays them, and the floor's pairs of sockets."""

import asyncio
import json
import random
import re
import sys
import time
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

LOST_AFTER_SECONDS = 10
OPEN_WITHIN_SECONDS = 30
HEAD = re.compile(r'<div id="table"[^>]*>')


class CountingConnection(ClientConnection):
    wire_bytes = 0

    def data_received(self, data):
        self.wire_bytes += len(data)
        super().data_received(data)


def open_socket(port, path, session="", **options):
    return connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=f"http://127.0.0.1:{port}",
        additional_headers={"Cookie": f"sessionid={session}"},
        proxy=None,
        create_connection=CountingConnection,
        ping_interval=None,
        open_timeout=OPEN_WITHIN_SECONDS,
        close_timeout=1,
        **options,
    )


def attribute(push, name):
    return re.search(f'data-{name}="([^"]*)"', push)[1]


def random_play(push):
    nodes = attribute(push, "graph").split(";")
    steps, node = [], len(nodes) - 1
    while node:
        source, die, node = map(int, random.choice(nodes[node].split()).rstrip("*").split("."))
        steps.append([source, max(0, source - die)])
    return steps


class Seat:
    """One socket, and the newest board that it has been sent."""

    def __init__(self, socket):
        self.socket = socket
        self.board, self.version, self.received_at = "", 0, 0.0
        self.board_bytes = []
        self._changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    def version_of(self, push):
        return int(attribute(push, "version")) if HEAD.match(push) else 0

    async def _read(self):
        with suppress(ConnectionClosed):
            async for push in self.socket:
                if (version := self.version_of(push)) > self.version:
                    self.board, self.version, self.received_at = push, version, time.monotonic()
                    self.board_bytes.append(len(push.encode()))
                    self._changed.set()

    async def passes(self, version):
        while self.version <= version:
            self._changed.clear()
            await self._changed.wait()


class FloorSeat(Seat):
    def version_of(self, push):
        return int(push)


class Pair:
    """Two sockets at one table. In a cluster, each is on another web process."""

    seat_class = FloorSeat

    def __init__(self, ports, table_id, sessions=("", "")):
        self.ports, self.id, self.sessions = ports, table_id, sessions
        self.seats = []

    async def open(self):
        self.seats = []
        for index, session in enumerate(self.sessions):
            port = self.ports[index % len(self.ports)]
            socket = await open_socket(port, f"/ws/tables/{self.id}/?lang=en", session)
            self.seats.append(self.seat_class(socket))

    async def close(self):
        await asyncio.gather(*(seat.socket.close() for seat in self.seats))

    async def get_going(self):
        await self.act()

    async def next_action(self):
        """Who acts and with what, or None while it is the server's turn."""
        turn = self.seats[0].version
        return self.seats[turn % 2], {"type": "play", "turn": turn, "steps": [[13, 7], [8, 7]]}

    async def act(self, patience=LOST_AFTER_SECONDS):
        """Seconds until the opponent has the result: infinite if lost, None if nothing was due."""
        try:
            async with asyncio.timeout(patience):
                if not (action := await self.next_action()):
                    return None
                seat, message = action
                opponent = self.seats[self.seats.index(seat) - 1]
                version, sent_at = seat.version, time.monotonic()
                await seat.socket.send(json.dumps(message))
                await opponent.passes(version)
                await seat.passes(version)
                return opponent.received_at - sent_at
        except (TimeoutError, ConnectionClosed) as error:
            versions = [seat.version for seat in self.seats]
            print(f"Unanswered at {self.id}, versions {versions}: {error!r}", file=sys.stderr)
            return float("inf")


class Match(Pair):
    """Plays at random from the board's graph, through game ends, rematches and new seeds."""

    seat_class = Seat

    async def open(self):
        await super().open()
        self._answered = set()
        async with asyncio.timeout(OPEN_WITHIN_SECONDS):
            for seat in self.seats:
                await seat.passes(0)

    async def get_going(self):
        """Short matches are made one play from their end. In real play they never end together."""
        await self.act()
        async with asyncio.timeout(OPEN_WITHIN_SECONDS):
            while attribute(self.seats[0].board, "phase") in ("match-over", "waiting"):
                await self.act()
                await asyncio.sleep(0.01)

    async def next_action(self):
        if rematch := re.search(r'href="/tables/(\w+)/" data-follow', self.seats[0].board):
            await self.close()
            self.id = rematch[1]
            await self.open()
        for seat in self.seats:
            if message := self._message_of(seat):
                return seat, message
        return None

    def _message_of(self, seat):
        phase, turn, game = (attribute(seat.board, name) for name in ("phase", "turn", "game"))
        if phase == "roll":
            return {"type": "roll", "turn": int(turn)}
        if phase == "move":
            return {"type": "play", "turn": int(turn), "steps": random_play(seat.board)}
        if phase == "watch" or (seat, phase, game) in self._answered:
            return None
        self._answered.add((seat, phase, game))
        if phase == "waiting":
            commitment = attribute(seat.board, "commitment")
            return {"type": "seed", "commitment": commitment, "seed": random.randbytes(16).hex()}
        if phase == "game-over":
            return {"type": "continue", "game": int(game)}
        return {"type": "rematch"}

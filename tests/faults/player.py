"""A player who behaves as the browser does: reconnects, catches up, and asks again."""

import re
import time

from websockets.exceptions import WebSocketException

from tests.faults.evidence import SentPlay, Sight
from tests.faults.line import BadLine
from tests.site import Visitor, attribute, first_play

VERSION = re.compile(r'<\w+ id="(table|clock|pulse)"[^>]*? data-version="(\d+)"')
THINK_SECONDS = (0.02, 0.2)
ASK_AGAIN_SECONDS = 1
RESIGN_CHANCE = 0.03


class Player:
    def __init__(self, site, name, rng, sleepiness, evidence):
        self.visitor = site.player(name)
        self.doors = getattr(site, "webs", [site])
        self.rng, self.sleepiness, self.evidence = rng, sleepiness, evidence
        self.table_id = None
        self.order = "play"

    def run(self):
        while self.order != "go home":
            if self.table_id:
                self._play_match()
            time.sleep(0.05)

    def _play_match(self):
        self.line = BadLine(self.rng, self.evidence.line_faults)
        self.board, self.shown, self.act_at = None, 0, 0
        self.sleeps_in = {}
        while self.table_id and self.order != "go home":
            door = Visitor(self.rng.choice(self.doors), session=self.visitor.session)
            try:
                with door.watch(self.table_id) as socket:
                    self.line.websocket = socket.websocket
                    self._stay_on_line()
            except (OSError, WebSocketException):
                time.sleep(0.2)

    def _stay_on_line(self):
        """Never hangs up by itself, so a socket that goes silently dead is found out."""
        while self.order != "go home":
            self.line.is_mended = self.order != "play"
            for push in self.line.receive(0.05):
                self._read(push)
            if self.board and attribute(self.board, "phase") == "match-over":
                self.table_id = None
                return
            if self.board and time.monotonic() >= self.act_at:
                self.act_at = time.monotonic() + ASK_AGAIN_SECONDS
                self._act()

    def _read(self, push):
        if not (found := VERSION.match(push)):
            return
        part, version = found[1], int(found[2])
        if part == "pulse" and version > self.shown:
            self.line.send("sync")
        elif part == "table":
            self.evidence.sights.add(Sight.of(self.table_id, push))
            if version > self.shown:
                self.board, self.shown = push, version
                self.act_at = time.monotonic() + self.rng.uniform(*THINK_SECONDS)

    def _act(self):
        phase = attribute(self.board, "phase")
        turn, game = (int(attribute(self.board, name)) for name in ("turn", "game"))
        if self.order == "leave":
            self.line.send("stand" if phase == "waiting" else "forfeit")
        elif phase == "waiting":
            seed = self.rng.randbytes(16).hex()
            self.line.send("seed", commitment=attribute(self.board, "commitment"), seed=seed)
        elif self.order == "idle":
            return
        elif 'id="claim"' in self.board:
            self.line.send("claim")
        elif phase == "game-over":
            self.line.send("continue", game=game)
        elif phase in ("roll", "move") and not self._sleeps_through(turn):
            self._take_turn(phase, turn, game)

    def _sleeps_through(self, turn):
        return self.sleeps_in.setdefault(turn, self.rng.random() < self.sleepiness)

    def _take_turn(self, phase, turn, game):
        if phase == "move":
            steps = tuple(map(tuple, first_play(self.board)))
            self.evidence.sent.add(SentPlay(self.table_id, self.shown, steps))
            self.line.send("play", turn=turn, steps=steps)
        elif self.rng.random() < RESIGN_CHANCE:
            self.line.send("resign", game=game)
        else:
            self.line.send("roll", turn=turn)

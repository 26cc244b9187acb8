"""A real socket over a bad line, which drops, delays and repeats messages in both directions."""

import json
import time
from contextlib import suppress

FAULT_CHANCE = 0.05


class BadLine:
    """What it holds back outlives the socket, and so may reach a restarted server."""

    def __init__(self, rng, faults):
        self.rng, self.faults = rng, faults
        self.websocket = None
        self.is_mended = False
        self._held = {"command": [], "push": []}

    def send(self, type, **fields):
        self._take("command", json.dumps({"type": type, **fields}))
        self._send_what_is_due()

    def receive(self, seconds):
        """The pushes that arrive within this time."""
        self._send_what_is_due()
        with suppress(TimeoutError):
            self._take("push", self.websocket.recv(timeout=seconds))
        return self._due("push")

    def _send_what_is_due(self):
        for command in self._due("command"):
            self.websocket.send(command)

    def _take(self, kind, message):
        delays = [0]
        if not self.is_mended and self.rng.random() < FAULT_CHANCE:
            fault, late = self.rng.choice(["drop", "delay", "repeat"]), self.rng.uniform(0, 2)
            delays = {"drop": [], "delay": [late], "repeat": [0, late]}[fault]
            self.faults.append(f"{fault} {kind}")
        self._held[kind] += [(time.monotonic() + delay, message) for delay in delays]

    def _due(self, kind):
        now, held = time.monotonic(), self._held[kind]
        self._held[kind] = [(at, message) for at, message in held if at > now]
        return [message for at, message in held if at <= now]

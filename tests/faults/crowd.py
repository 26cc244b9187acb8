"""The players of a fault run, and the host who seats them at one staked table after another."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.daemons import wait_until
from tests.faults.evidence import Evidence
from tests.faults.player import Player

# For each player at a table, the chance of sleeping through a turn. One alone plays the bot.
PARTIES = [(0, 0), (0.02, 0.02), (0, 1), (0.02,)]


class Crowd:
    def __init__(self, site, seed):
        self.site, self.evidence = site, Evidence()
        self.rng = random.Random(f"{seed} host")
        self.parties = [
            [self._player(name, f"{seed} {n} {name}", sleepiness) for name, sleepiness in cast]
            for n, cast in enumerate(zip(("Ayşe", "Mehmet"), p, strict=False) for p in PARTIES)
        ]
        self.players = [player for party in self.parties for player in party]
        self._closing = threading.Event()

    def _player(self, name, seed, sleepiness):
        return Player(self.site, name, random.Random(seed), sleepiness, self.evidence)

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.players) + 1)
        self._playing = [self._threads.submit(player.run) for player in self.players]
        self._hosting = self._threads.submit(self._host)
        return self

    def __exit__(self, *error):
        self.order("go home")
        self._threads.shutdown()
        for playing in self._playing:
            playing.result()

    def order(self, order):
        """Ends the seating, and tells the players to "idle", "leave" or "go home"."""
        self._closing.set()
        for player in self.players:
            player.order = order
        self._hosting.result()

    def live_tables(self):
        """The version of each, by id."""
        live = wait_until(lambda: self.site.call("tests.faults.backstage.live_tables"))
        return live["versions"]

    def boards_seen(self):
        return len(self.evidence.sights)

    def still_seated(self):
        return [player.visitor.name for player in self.players if player.table_id]

    def _host(self):
        while not self._closing.wait(0.2):
            for party in self.parties:
                if not any(player.table_id for player in party):
                    self._seat(party)

    def _seat(self, party):
        terms = {
            "stake": self.rng.choice([100, 200, 500]),
            "opening": self.rng.choice(["turkish", "combined"]),
        }
        ids = [player.visitor.id for player in party]
        table_id = wait_until(lambda: self.site.call("tests.faults.backstage.seat", ids, **terms))
        for player in party:
            player.table_id = table_id

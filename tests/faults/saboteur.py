"""Breaks the site's processes, one fault at a time, and sees that it heals from each."""

import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from tests.cluster import Cluster
from tests.daemons import health, wait_until
from tests.faults.terms import EXTENSION_SECONDS, OUTAGE_SECONDS, TURN_SECONDS

# Only a site that never heals should run out of this, however slow the machine is.
PATIENCE_SECONDS = 60
# A sweep that was queued before beat or Redis died may still run until it expires.
LATE_SWEEP_SECONDS = 3


class Outage(NamedTuple):
    """A time in which the site was certainly down, by our own clock and not by its heartbeats."""

    start: float
    end: float


class Saboteur:
    def __init__(self, site, rng):
        self.site, self.rng = site, rng
        self.faults, self.outages, self.problems = Counter(), [], []
        self.faults_between_rounds = 0
        self.is_cluster = isinstance(site, Cluster)

    def work(self, *, is_enough, boards_seen, match_ended):
        for name, fault in self._rounds():
            self._let_them_play(boards_seen)
            if self.faults and is_enough():
                return
            if self.rng.random() < 0.4:
                # The next round or the prizes are still in the outbox at that moment.
                match_ended.clear()
                self.faults_between_rounds += match_ended.wait(3)
            fault()
            self.faults[name] += 1
            self._await_healing(name)

    def _let_them_play(self, boards_seen):
        """Counted in boards, so that a slow machine gets as much play between faults."""
        enough = boards_seen() + self.rng.randint(5, 60)
        with suppress(TimeoutError):
            wait_until(lambda: boards_seen() >= enough, 5)
        if self.rng.random() < 0.25:  # Calm enough for a clock to run out.
            time.sleep(TURN_SECONDS + EXTENSION_SECONDS)

    def _rounds(self):
        faults = list(self._repertoire().items())
        while True:
            yield from self.rng.sample(faults, len(faults))

    def _repertoire(self):
        site = self.site
        if not self.is_cluster:
            return {"kill server": self._kill_server}
        return {
            "kill one web": lambda: self._kill([self.rng.choice(site.webs)], is_outage=False),
            "kill every web": lambda: self._kill(site.webs),
            "kill worker": lambda: self._kill(site.workers),
            "kill beat": lambda: self._kill([site.beat], lag=LATE_SWEEP_SECONDS),
            "restart redis": lambda: self._kill([site.redis], lag=LATE_SWEEP_SECONDS),
            "flush redis": site.redis.flush,
            "freeze redis": self._freeze_redis,
            "crash postgres": lambda: self._kill([site.postgres]),
            "restart postgres": site.postgres.restart,
        }

    def _kill_server(self):
        self.site.kill()
        self._stay_down()
        self.site.start()

    def _kill(self, parts, *, is_outage=True, lag=0):
        for part in parts:
            part.kill()
        if is_outage:
            self._stay_down(lag)
        for part in parts:
            part.launch()
        for part in parts:
            part.wait()

    def _stay_down(self, lag=0):
        """The first time and one in four after it, for long enough to count as an outage."""
        if self.rng.random() < 0.25 or not self.outages:
            start = time.time() + lag
            time.sleep(lag + OUTAGE_SECONDS + 1)
            self.outages.append(Outage(start, time.time()))

    def _freeze_redis(self):
        with self.site.redis.frozen():
            time.sleep(self.rng.uniform(0.5, 3))

    def _await_healing(self, fault):
        """Without this, the next kill could hide a process that the last fault left dead."""
        since = time.monotonic()

        def has_swept(web):
            asked = time.monotonic()
            report = health(web.url)
            return report["ok"] and report["sweep_age_seconds"] <= asked - since

        try:
            for web in self.site.webs if self.is_cluster else [self.site]:
                wait_until(lambda web=web: has_swept(web), PATIENCE_SECONDS)
        except OSError as error:
            self.problems.append(f"stuck: the site did not heal after '{fault}': {error}")

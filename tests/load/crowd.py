"""Many tables, each acting every three seconds, and what a stretch of that costs."""

import asyncio
import gc
import math
import os
import random
import time

from tests.load.players import Match, Pair

ACTION_SECONDS = 3
OPENED_AT_ONCE = 5
SETTLED_UNDER_CORES = 0.15
SETTLE_WITHIN_SECONDS = 30


def percentile_ms(seconds, share):
    ordered = sorted(seconds)
    return round(ordered[math.ceil(share * len(ordered)) - 1] * 1000, 1) if ordered else None


class Crowd:
    """Plays on a server from shapes.py: the site, or the floor."""

    def __init__(self, server):
        self.server = server
        self.tables, self._tasks, self._latencies = [], [], []
        self._stopping = asyncio.Event()
        self._is_resting, self._acting = False, 0
        # Tables that stay connected, and do not play.
        self._idle = set()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.close()

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(table.close() for table in self.tables))

    async def seat(self, count, **terms):
        """More tables, connected but not yet playing."""
        added = await asyncio.to_thread(self._arrange, count, terms)
        for first in range(0, count, OPENED_AT_ONCE):
            await asyncio.gather(*(table.open() for table in added[first : first + OPENED_AT_ONCE]))
        self.tables += added
        return added

    def _arrange(self, count, terms):
        ports = self.server.ports
        if self.server.is_floor:
            return [Pair(ports, row) for row in self.server.scene("scenes.floor_rows", count)]
        matches = self.server.scene("scenes.matches", count, **self.server.terms | terms)
        return [Match(ports, *match) for match in matches]

    async def grow(self, count, **terms):
        self._start(await self.seat(count, **terms))
        await self._warm_up()

    async def grow_and_rest(self, count):
        added = await self.seat(count)
        for first in range(0, count, OPENED_AT_ONCE):
            await asyncio.gather(*(t.get_going() for t in added[first : first + OPENED_AT_ONCE]))
        await self.settle()
        self._is_resting = False
        self._start(added)
        await self._warm_up()
        await self.rest()

    async def resize(self, count):
        """From now on so many tables play. Any more wait, since making one again is slow."""
        self._idle = set(self.tables[count:])
        if count > len(self.tables):
            await self.grow_and_rest(count - len(self.tables))

    async def settle(self):
        """Hundreds of tables made at once leave work for the worker, which is not their play's."""
        await self.rest()
        for _ in range(SETTLE_WITHIN_SECONDS // ACTION_SECONDS):
            _, cpu_seconds = await self._stretch(asyncio.sleep(ACTION_SECONDS))
            if max(cpu_seconds.values()) < SETTLED_UNDER_CORES * ACTION_SECONDS:
                return

    async def play(self):
        self._start(self.tables)
        await self._warm_up()

    def _start(self, tables):
        self._tasks += [asyncio.create_task(self._play(table)) for table in tables]

    async def _warm_up(self):
        # Neither the generator's collector nor the set-up's unwritten files must pass for latency.
        gc.freeze()
        await asyncio.to_thread(os.sync)
        await asyncio.sleep(ACTION_SECONDS)

    async def _play(self, table):
        due = time.monotonic() + random.uniform(0, ACTION_SECONDS)
        while True:
            await asyncio.sleep(due - time.monotonic())
            if self._stopping.is_set():
                return
            if not self._is_resting and table not in self._idle:
                self._acting += 1
                try:
                    if (seconds := await table.act()) is not None:
                        self._latencies.append(seconds)
                finally:
                    self._acting -= 1
            due = max(due + ACTION_SECONDS, time.monotonic())

    async def rest(self):
        """Begins no more actions, and waits for those under way."""
        self._is_resting = True
        while self._acting:
            await asyncio.sleep(0.002)

    async def measure(self, seconds):
        return self.figures([await self._stretch(asyncio.sleep(seconds))])

    async def take_a_turn(self, seconds):
        """Plays between two rests. The turn's slowest actions count, however late they end."""

        async def play():
            self._is_resting = False
            await asyncio.sleep(seconds)
            await self.rest()

        return await self._stretch(play())

    async def _stretch(self, awaitable):
        """The latencies of the actions that end meanwhile, and the CPU seconds of each part."""
        first, before = len(self._latencies), self.server.cpu_seconds()
        await awaitable
        after = self.server.cpu_seconds()
        return self._latencies[first:], {part: after[part] - before[part] for part in after}

    def figures(self, stretches):
        latencies = [latency for some, _ in stretches for latency in some]
        answered = [latency for latency in latencies if latency < math.inf]
        if not answered:
            raise RuntimeError("No action was answered in that time.")
        cpu_ms = {
            part: sum(cpu[part] for _, cpu in stretches) * 1000 / len(answered)
            for part in self.server.pids
        }
        return {
            "actions": len(answered),
            "cpu_ms": round(sum(cpu_ms.values()), 3),
            "cpu_ms_by_part": {part: round(ms, 3) for part, ms in cpu_ms.items()},
            "p50_ms": percentile_ms(answered, 0.5),
            "p99_ms": percentile_ms(answered, 0.99),
            "lost": len(latencies) - len(answered),
            "rss_mb": self.server.rss_mb(),
        }

    async def finish(self):
        """Lets the last actions end. Counts all that went unanswered, or were shown unstored."""
        self._stopping.set()
        await asyncio.gather(*self._tasks)
        shown = {table.id: max(seat.version for seat in table.seats) for table in self.tables}
        stored = self.server.scene("scenes.stored_versions", list(shown))
        unstored = sum(version > stored[table_id] for table_id, version in shown.items())
        return self._latencies.count(math.inf) + unstored

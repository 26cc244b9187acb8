"""The site beside the floor and release 1.1: CPU for an action, and the tables that each holds.

A figure is the median of three runs, which follow each other on the same servers.
"""

import asyncio
import math
import statistics
import time
from contextlib import AsyncExitStack, contextmanager

from tests.load.crowd import ACTION_SECONDS, Crowd
from tests.load.players import Seat, attribute, open_socket
from tests.load.release import running_release
from tests.load.shapes import STORES, running_floor, running_site

RUNS = 3
HELD_UNDER_MS = 100
# Of the search for capacity, as ratios between sizes.
HOPED_GAIN, STEP, PRECISION = 1.25, 1.2, 1.06
SPECTATORS = 300


@contextmanager
def _site_and_floor(cluster):
    # The floor has a database and a broker of its own, so that each side pays only for its own.
    with (
        # Analysis has a benchmark of its own. One match's would outweigh a whole run's actions.
        running_site(cluster, TAVLA_UNASKED_ANALYSIS_SECONDS=0) as site,
        running_site(cluster) as other,
        running_floor(other) as floor,
    ):
        yield site, floor


@contextmanager
def _site_and_release(cluster, **settings):
    with running_site(cluster, **settings) as new, running_release(cluster, **settings) as old:
        new.terms = {"variant": "tavla"}  # The release has no other game.
        yield new, old


async def _in_turns(crowds, seconds):
    """Short turns, because a shared machine's speed drifts from one minute to the next."""
    turns = math.ceil(seconds / ACTION_SECONDS)
    stretches = {crowd: [] for crowd in crowds}
    for _ in range(turns):
        for crowd, own in stretches.items():
            own.append(await crowd.take_a_turn(seconds / turns))
    return [crowd.figures(own) for crowd, own in stretches.items()]


def _medians(runs):
    if isinstance(runs[0], dict):
        return {name: _medians([run[name] for run in runs]) for name in runs[0]}
    return statistics.median(runs)


async def _compare(servers, tables, seconds):
    """The figures of each, with the first's CPU over the second's, as medians of the runs."""
    async with AsyncExitStack() as stack:
        crowds = [await stack.enter_async_context(Crowd(server)) for server in servers]
        await asyncio.gather(*(crowd.grow_and_rest(tables) for crowd in crowds))
        print("Seated.", flush=True)
        runs = [await _in_turns(crowds, seconds) for _ in range(RUNS)]
        site, other = [
            _medians(own) | {"lost": await crowd.finish()}
            for crowd, own in zip(crowds, zip(*runs, strict=True), strict=True)
        ]
    ratios = [round(own["cpu_ms"] / theirs["cpu_ms"], 2) for own, theirs in runs]
    return {"cpu_ratio": statistics.median(ratios), "cpu_ratios": ratios, **site}, other


def _python_ms(figures):
    return sum(ms for part, ms in figures["cpu_ms_by_part"].items() if part not in STORES)


def ratio(cluster, tables=100, seconds=18):
    """CPU for an action over the floor's, latency, lost actions and memory."""
    with _site_and_floor(cluster) as servers:
        site, floor = asyncio.run(_compare(servers, tables, seconds))
    python_ratio = round(_python_ms(site) / _python_ms(floor), 2)
    return {**site, "python_cpu_ratio": python_ratio, "floor": floor}


def release(cluster, tables=100, seconds=18):
    """The same beside release 1.1, with tavla on both."""
    with _site_and_release(cluster) as servers:
        site, past = asyncio.run(_compare(servers, tables, seconds))
    return {**site, "release": past}


class Search:
    """For the most tables that a server holds: steps out from a guess, and then bisects."""

    def __init__(self, guess):
        self.size, self.held, self._missed = guess, 0, math.inf

    def note(self, is_held):
        """Sets the `size` to try next, which is 0 once the answer is `held`."""
        if is_held:
            self.held = self.size
        else:
            self._missed = self.size
        if self._missed <= max(self.held * PRECISION, self.held + 1):
            self.size = 0
        elif self._missed == math.inf:
            self.size = math.ceil(self.held * STEP)
        elif not self.held:
            self.size = int(self._missed / STEP)
        else:
            self.size = (self.held + self._missed) // 2


async def _search(crowds, guesses, seconds):
    searches = {name: Search(guesses[name]) for name in crowds}
    while going := {name: search for name, search in searches.items() if search.size}:
        await asyncio.gather(*(crowds[name].resize(search.size) for name, search in going.items()))
        for name, search in going.items():
            figures = crowds[name].figures([await crowds[name].take_a_turn(seconds)])
            print(name, search.size, "tables", figures, flush=True)
            search.note(figures["p99_ms"] < HELD_UNDER_MS and not figures["lost"])
    return {name: search.held for name, search in searches.items()}


async def _capacities(servers, guesses, seconds):
    async with AsyncExitStack() as stack:
        crowds = {name: await stack.enter_async_context(Crowd(servers[name])) for name in servers}
        await asyncio.gather(*(crowds[name].resize(guesses[name]) for name in crowds))
        print("Seated.", flush=True)
        runs = []
        for _ in range(RUNS):
            runs.append(await _search(crowds, guesses, seconds))
            guesses = {name: held or 1 for name, held in runs[-1].items()}
    return runs


def capacity(cluster, tables=600, seconds=6):
    """The most tables with p99 under 100 ms, over release 1.1's. N is a guess at the latter."""
    guesses = {"site": round(tables * HOPED_GAIN), "release": tables}
    with _site_and_release(cluster) as (new, old):
        runs = asyncio.run(_capacities({"site": new, "release": old}, guesses, seconds))
    held = _medians(runs)
    return {
        "site_tables": held["site"],
        "release_tables": held["release"],
        "ratio": held["release"] and round(held["site"] / held["release"], 2),
        "runs": runs,
    }


async def watched_table(stack, server, spectators=SPECTATORS, **terms):
    crowd = await stack.enter_async_context(Crowd(server))
    (table,) = await crowd.seat(1, under_way=False, **terms)
    watchers = []
    for number in range(spectators):
        port = server.ports[number % len(server.ports)]
        watchers.append(Seat(await open_socket(port, f"/ws/tables/{table.id}/?lang=en")))
        stack.push_async_callback(watchers[-1].socket.close)
        await watchers[-1].passes(0)
    return table, watchers


async def _watched_action(server, table, watchers):
    """CPU seconds, and seconds until the last spectator has the board. None if nothing was due."""
    before, started = sum(server.cpu_seconds().values()), time.monotonic()
    version = table.seats[0].version
    if await table.act() is None:
        return await asyncio.sleep(0.1)
    for watcher in watchers:
        await watcher.passes(version)
    waited = time.monotonic() - started
    return sum(server.cpu_seconds().values()) - before, waited


async def _watch(servers, seconds):
    async with AsyncExitStack() as stack:
        tables = [(server, *await watched_table(stack, server)) for server in servers]
        costs, deadline = [[] for _ in servers], time.monotonic() + seconds
        while time.monotonic() < deadline:
            for own, (server, table, watchers) in zip(costs, tables, strict=True):
                if attribute(table.seats[0].board, "phase") == "match-over":
                    deadline = 0
                elif cost := await _watched_action(server, table, watchers):
                    own.append(cost)
    return [
        {
            "actions": len(own),
            "cpu_ms": round(sum(cpu for cpu, _ in own) / len(own) * 1000, 1),
            "to_the_last_ms": round(sum(wait for _, wait in own) / len(own) * 1000, 1),
        }
        for own in costs
    ]


def spectators(cluster, tables=1, seconds=10):
    """CPU for an action at one table with 300 spectators, over release 1.1's."""
    # All 300 come from one address, which has one limit on messages.
    settings = {"TAVLA_MESSAGES_PER_SECOND": 1000, "TAVLA_PACE_SECONDS": 0}
    with _site_and_release(cluster, **settings) as servers:
        runs = [asyncio.run(_watch(servers, seconds)) for _ in range(RUNS)]
    site, past = map(_medians, zip(*runs, strict=True))
    cpu_ratio = statistics.median(own["cpu_ms"] / theirs["cpu_ms"] for own, theirs in runs)
    return {"cpu_ratio": round(cpu_ratio, 2), **site, "release": past}

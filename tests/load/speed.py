"""The site against the floor: CPU for an action, and how many tables each can hold."""

import asyncio
import math

from tests.load.crowd import ACTION_SECONDS, Crowd
from tests.load.shapes import STORES, running_floor, running_site

HELD_UNDER_MS = 100


async def _take_turns(servers, tables, seconds):
    """Short turns, because a shared machine's speed drifts from one minute to the next."""
    turns = math.ceil(seconds / ACTION_SECONDS)
    async with Crowd(servers[0]) as site, Crowd(servers[1]) as floor:
        stretches = {site: [], floor: []}
        for crowd in stretches:
            await crowd.grow(tables)
            await crowd.rest()
        for _ in range(turns):
            for crowd, own in stretches.items():
                own.append(await crowd.take_a_turn(seconds / turns))
        return [
            crowd.figures(own) | {"lost": await crowd.finish()} for crowd, own in stretches.items()
        ]


def _python_ms(figures):
    return sum(ms for part, ms in figures["cpu_ms_by_part"].items() if part not in STORES)


def ratio(cluster, tables=100, seconds=60):
    """CPU for an action over the floor's, latency, lost actions and memory."""
    # The floor has a database and a broker of its own, so that each side pays only for its own.
    with (
        running_site(cluster) as server,
        running_site(cluster) as other,
        running_floor(other) as bare,
    ):
        site, floor = asyncio.run(_take_turns([server, bare], tables, seconds))
    return {
        "cpu_ratio": round(site["cpu_ms"] / floor["cpu_ms"], 2),
        "python_cpu_ratio": round(_python_ms(site) / _python_ms(floor), 2),
        **site,
        "floor": floor,
    }


async def _climb(server, step, seconds):
    """The most tables held. A size fails by missing twice, so that one hiccup ends no climb."""
    held = 0
    async with Crowd(server) as crowd:
        while True:
            await crowd.grow(step)
            if not (await _holds(crowd, seconds) or await _holds(crowd, seconds)):
                return held
            held = len(crowd.tables)


async def _holds(crowd, seconds):
    figures = await crowd.measure(seconds)
    name = "floor" if crowd.server.is_floor else "site"
    print(name, len(crowd.tables), "tables", figures, flush=True)
    return figures["p99_ms"] < HELD_UNDER_MS and not figures["lost"]


def capacity(cluster, tables=200, seconds=12):
    """Adds N tables at a time while p99 stays under 100 ms, on the site and then the floor."""
    with running_site(cluster) as server:
        site = asyncio.run(_climb(server, tables, seconds))
        with running_floor(server) as bare:
            floor = asyncio.run(_climb(bare, tables, seconds))
    return {"site_tables": site, "floor_tables": floor, "share": floor and round(site / floor, 2)}

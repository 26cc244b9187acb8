"""What an idle socket costs, and whether memory grows with time."""

import asyncio
import random

from tests.load.crowd import Crowd
from tests.load.players import open_socket
from tests.load.shapes import running_site

WARMING_TABLES = 100
ACTIONS_BEFORE_IDLING = 6
SAMPLES = 10
VISIT_SECONDS = 0.2


async def _seat_and_play(crowd, tables):
    """A socket holds the most once its compression's window has filled."""
    for match in await crowd.seat(tables, under_way=False):
        for _ in range(ACTIONS_BEFORE_IDLING):
            await match.act()


def idle(cluster, tables=500, seconds=15):
    """Memory for each signed-in socket at a table where nobody moves any more."""

    async def run(server):
        async with Crowd(server) as crowd:
            # Templates, caches and threads are paid for once, not by each socket.
            await _seat_and_play(crowd, min(tables, WARMING_TABLES))
            before = server.rss_mb()
            await _seat_and_play(crowd, tables)
            await asyncio.sleep(seconds)
            grown_kb = (server.rss_mb() - before) * 1024
            return {"sockets": 2 * tables, "kb_per_socket": round(grown_kb / (2 * tables), 1)}

    with running_site(cluster) as server:
        return asyncio.run(run(server))


async def _come_and_go(crowd):
    while True:
        port, table = random.choice(crowd.server.ports), random.choice(crowd.tables)
        async with open_socket(port, f"/ws/tables/{table.id}/"):
            await asyncio.sleep(VISIT_SECONDS)


def memory(cluster, tables=100, seconds=600):
    """Memory at each tenth of a long run, with spectators coming and going."""

    async def run(server):
        async with Crowd(server) as crowd:
            await crowd.grow(tables)
            visits = asyncio.create_task(_come_and_go(crowd))
            samples = [await crowd.measure(seconds / SAMPLES) for _ in range(SAMPLES)]
            if not visits.cancel():
                visits.result()
            rss = [sample["rss_mb"] for sample in samples]
            return {
                "rss_mb": rss,
                "second_half_growth_mb": round(rss[-1] - rss[SAMPLES // 2 - 1], 1),
                "actions": sum(sample["actions"] for sample in samples),
                "lost": await crowd.finish(),
            }

    with running_site(cluster) as server:
        return asyncio.run(run(server))

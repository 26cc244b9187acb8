"""What must not slow a table down: bots and analysis, a long history, a flooding client."""

import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

from tests.load.crowd import Crowd, percentile_ms
from tests.load.flooder import flood_pages, flood_socket
from tests.load.shapes import running_site
from tests.site import Visitor

# Long enough for the bots' opponents, who take two actions for a turn.
TURN_SECONDS = 8
EXTENSION_SECONDS = 2
SILENT_TABLES = 10
STORED_MATCHES = 100_000
LOBBY_VISITS = 200
# The flooder meets the real limits. The players, who share an address, arrive within them.
DEFAULT_PACING = dict.fromkeys(
    ("TAVLA_REQUESTS_PER_SECOND", "TAVLA_REQUEST_BURST", "TAVLA_REQUESTS_AT_ONCE"), ""
)


async def _scene(server, name, *arguments):
    return await asyncio.to_thread(server.scene, name, *arguments)


def timeouts(cluster, tables=50, seconds=60):
    """How late time-outs fire, beside N tables of the Master bot and a running analysis."""

    async def run(server):
        finished = server.scene("past.matches_to_analyse", seconds)
        async with Crowd(server) as crowd:
            await crowd.grow(tables, bot="master", under_way=False)
            await _scene(server, "past.analyse", finished)
            silent = await crowd.seat(SILENT_TABLES, under_way=False)
            figures = await crowd.measure(seconds)
            late = await _scene(server, "past.time_outs_lateness", [table.id for table in silent])
            return {
                "time_outs": len(late),
                "late_p50_ms": percentile_ms(late, 0.5),
                "late_max_ms": percentile_ms(late, 1),
                **await _scene(server, "past.analysis_progress"),
                **figures,
            }

    with running_site(
        cluster,
        TAVLA_TURN_SECONDS=TURN_SECONDS,
        TAVLA_EXTENSION_SECONDS=EXTENSION_SECONDS,
        TAVLA_AWAY_AFTER_TIMEOUTS=1000,
        TAVLA_ANALYSES_AT_ONCE=1000,
        TAVLA_ANALYSES_AN_HOUR=1000,
    ) as server:
        return asyncio.run(run(server))


def _lobby_cpu_ms(server, session):
    visitor = Visitor(server.site, session=session)
    visitor.get("/lobby/")
    before = sum(server.cpu_seconds().values())
    for _ in range(LOBBY_VISITS):
        visitor.get("/lobby/")
    return round((sum(server.cpu_seconds().values()) - before) * 1000 / LOBBY_VISITS, 2)


def history(cluster, tables=100, seconds=20):
    """An action and the lobby on two sites, side by side: one has 100,000 finished matches."""

    async def run(servers):
        async with Crowd(servers[0]) as new, Crowd(servers[1]) as old:
            await new.seat(tables)
            await old.seat(tables)
            await _scene(servers[1], "past.store_history", STORED_MATCHES)
            await asyncio.gather(new.play(), old.play())
            actions = await asyncio.gather(new.measure(seconds), old.measure(seconds))
            lost = await new.finish() + await old.finish()
            sessions = [crowd.tables[0].sessions[0] for crowd in (new, old)]
            visits = [
                asyncio.to_thread(_lobby_cpu_ms, *pair)
                for pair in zip(servers, sessions, strict=True)
            ]
            lobby = await asyncio.gather(*visits)
            action = [figures["cpu_ms"] for figures in actions]
        return {
            "action_cpu_ms": action,
            "action_ratio": round(action[1] / action[0], 2),
            "lobby_cpu_ms": lobby,
            "lobby_ratio": round(lobby[1] / lobby[0], 2),
            "lost": lost,
        }

    with running_site(cluster) as new, running_site(cluster) as old:
        return asyncio.run(run([new, old]))


def flood(cluster, tables=40, seconds=30):
    """Latency at ordinary tables, in calm, in a flood of messages, and in one of pages."""

    async def run(server, flooder):
        [[table_id, sessions]] = server.scene("scenes.matches", 1)
        await asyncio.wrap_future(flooder.submit(time.sleep, 0))
        async with Crowd(server) as crowd:
            await crowd.grow(tables)
            calm = await crowd.measure(seconds)
            port = server.ports[0]
            sockets = flooder.submit(flood_socket, port, table_id, sessions[0], seconds)
            messages = await crowd.measure(seconds)
            messages["flooding_sockets"] = await asyncio.wrap_future(sockets)
            served = flooder.submit(flood_pages, port, sessions[0], seconds)
            pages = await crowd.measure(seconds)
            pages["pages_served"] = await asyncio.wrap_future(served)
            return {
                "calm": calm,
                "messages": messages,
                "pages": pages,
                "lost": await crowd.finish(),
            }

    # A process of its own, so that the flood does not slow the generator's clock.
    flooder = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with flooder, running_site(cluster, **DEFAULT_PACING) as server:
        return asyncio.run(run(server, flooder))

"""The cluster's channel layer, between two processes' worth of it and a real Redis."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import redis

from config.cluster.layer import RedisChannelLayer
from tests.daemons import Redis


def test_whatever_is_sent_after_joining_a_group_arrives(tmp_path):
    async def join_and_listen(url):
        layer, heard = RedisChannelLayer(url), []
        channel = await layer.new_channel()
        with redis.Redis.from_url(url) as other_process:
            for number in range(20):
                await layer.group_add(f"table.{number}", channel)
                # Blocking, so that the layer gets no time to catch up.
                payload = b'0123456789abcdef{"type": "moved", "number": %d}' % number
                assert other_process.publish(f"tavla.0.table.{number}", payload) == 1
                heard.append((await layer.receive(channel))["number"])
        return heard

    # A thread of its own, since Playwright may be running a loop on this one.
    with Redis(tmp_path) as server, ThreadPoolExecutor(1) as thread:
        heard = thread.submit(asyncio.run, join_and_listen(server.url)).result(30)
    assert heard == list(range(20))

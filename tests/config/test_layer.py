"""The cluster's channel layer, between two processes' worth of it and a real Redis."""

import asyncio

import pytest
import redis

from config.cluster.layer import RedisChannelLayer
from tests.daemons import Redis


def run(scene):
    return asyncio.run(asyncio.wait_for(scene, 30))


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

    with Redis(tmp_path) as server:
        assert run(join_and_listen(server.url)) == list(range(20))


def test_listeners_who_noticed_no_stall_are_told_of_a_push_lost_in_it(tmp_path):
    async def lose_a_push(server):
        web, worker = RedisChannelLayer(server.url), RedisChannelLayer(server.url)
        channel = await web.new_channel()
        await web.group_add("player.1", channel)
        with server.frozen(), pytest.raises(TimeoutError):
            async with asyncio.timeout(0.2):
                await worker.group_send("player.1", {"type": "gold.changed"})
        return await web.receive(channel)

    with Redis(tmp_path) as server:
        assert run(lose_a_push(server)) == {"type": "pushes.missed"}

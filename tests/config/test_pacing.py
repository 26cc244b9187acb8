import asyncio
from collections import Counter

import pytest

from accounts.live.allowance import address_of
from config.server.pacing import Paced


def test_one_address_has_two_requests_worked_on_at_once_and_holds_up_no_other():
    started = Counter()

    async def ask_five_times_each():
        finish = asyncio.Event()

        async def application(scope, receive, send):
            started[scope["client"][0]] += 1
            await finish.wait()

        paced = Paced(application)
        scopes = [{"type": "http", "path": "/", "client": [host, 1]} for host in "ab" * 5]
        requests = asyncio.gather(*(paced(scope, None, None) for scope in scopes))
        await asyncio.sleep(0)
        at_once = dict(started)
        finish.set()
        await requests
        return at_once

    assert asyncio.run(ask_five_times_each()) == {"a": 2, "b": 2}
    assert started == {"a": 5, "b": 5}


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("not:an:address", "not:an:address"),
    ],
)
def test_a_subscribers_addresses_count_as_one(host, address):
    assert address_of({"client": [host, 1]}) == address

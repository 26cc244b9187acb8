"""What a change costs the live list, and how it heals."""

import asyncio

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.tables import consumer, feed
from lobby.tables.rows import Viewer
from tests.tables import open_table


@pytest.fixture
def live(monkeypatch):
    async def on_this_thread(work, *arguments):
        return work(*arguments)

    monkeypatch.setattr(feed, "in_database", on_this_thread)
    monkeypatch.setattr(consumer, "feed", feed.Feed())
    return consumer.feed


def refresh(live):
    """Stepped by hand, since an event loop would get a database connection of its own."""
    for _pause in live.refresh().__await__():
        pass


def watcher(live, player):
    socket, pushes = consumer.LobbyConsumer(), []

    async def push(html):
        pushes.append(html)
        await asyncio.sleep(0)

    socket.push, socket.language, socket.viewer = push, "en", Viewer(player.pk)
    live.watchers.add(socket)
    return pushes


def test_a_change_costs_one_query_however_many_are_looking(live, ayse, make_player):
    viewers = [watcher(live, make_player(f"Deniz{n}")) for n in range(30)]
    refresh(live)
    table = open_table(ayse)
    live.note_change(table.id)
    with CaptureQueriesContext(connection) as queries:
        refresh(live)
    assert len(queries) == 1
    assert all(table.id in pushes[-1] for pushes in viewers)


def test_a_lost_push_heals_and_an_unchanged_list_is_not_sent(live, ayse, deniz, monkeypatch):
    pushes = watcher(live, deniz)
    refresh(live)
    table = open_table(ayse)
    monkeypatch.setattr(feed, "HEAL_SECONDS", -1)
    refresh(live)
    refresh(live)
    assert [table.id in push for push in pushes] == [False, True]

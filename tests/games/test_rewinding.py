"""The system clock is set back an hour, which leaves every stored time an hour ahead."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games import tasks
from games.models import Heartbeat, Table
from games.table import heartbeat
from games.table.advancing import advance
from games.table.snapshot import load_snapshot
from games.table.state import Wait
from tests.tables import kinds, start

HOUR = 3600


def store(table, **state):
    due_at = datetime.fromtimestamp(state["deadline"], UTC)
    Table.objects.filter(pk=table.id).update(state=table.state.to_json() | state, due_at=due_at)


@pytest.mark.parametrize("began_ahead", [HOUR, 0])
def test_a_bot_does_not_wait_for_the_clock_to_catch_up(ayse, began_ahead):
    table = start(ayse, bot="casual")
    table.state.match = table.state.match._replace(mover=1)
    now = time.time()
    store(table, wait=Wait.BOT_ROLL, since=now + began_ahead, deadline=now + HOUR + 1)
    tasks.rewind_clocks()
    advance(table.id, now=timezone.now() + timedelta(seconds=3))
    assert kinds(table)[-1] == "roll"


def test_a_player_gets_a_whole_turn_and_not_an_hour(ayse, mehmet):
    table = start(ayse, mehmet)
    store(table, since=table.state.since + HOUR, deadline=table.state.deadline + HOUR)
    before = time.time()
    tasks.rewind_clocks()
    assert before + 44 < load_snapshot(table.id).state.deadline < time.time() + 46


def test_tables_are_left_alone_while_the_clock_is_right(ayse, mehmet, deniz):
    tables = start(ayse, mehmet), start(deniz, bot="casual", clock="none")
    tasks.rewind_clocks()
    assert [load_snapshot(table.id).version for table in tables] == [t.version for t in tables]


@pytest.mark.django_db
def test_an_outage_that_ended_in_the_future_does_not_restart_clocks_for_an_hour():
    ahead = timezone.now() + timedelta(hours=1)
    Heartbeat.objects.create(name=heartbeat.WEB, at=ahead, resumed_at=ahead)
    tasks.rewind_clocks()
    assert heartbeat.uptime().resumed <= time.time()

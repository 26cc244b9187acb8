"""Pages and other work pause while a table acts. Pauses are counted, not timed."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.template.loader import render_to_string

from accounts.messaging import outbox, priority
from accounts.messaging.priority import give_way, low_priority, urgent
from accounts.messaging.queueing import DELIVERY_QUEUE
from accounts.models import Player
from games import throttle
from games.analysis.position_ids import read_id
from games.bot import choose_play
from games.live.consumer import TableConsumer
from games.rules import OPENING
from tests.load.neighbours import LARGE_POSITION

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pauses(monkeypatch):
    """The most that each pause might have lasted, while an action is under way."""
    asked = []
    monkeypatch.setattr(priority, "GRACE_SECONDS", 1000)
    monkeypatch.setattr(priority._actions_ended, "wait_for", lambda _, most: asked.append(most))
    with urgent():
        yield asked


@pytest.mark.parametrize(
    "work",
    [
        lambda: Player.objects.exists(),
        lambda: Player(),
        lambda: render_to_string("accounts/_refusal.html"),
        lambda: choose_play(OPENING, (3, 1), level="strong"),
    ],
    ids=["query", "instance", "template", "engine"],
)
def test_only_work_of_low_priority_pauses(work, pauses):
    work()
    assert not pauses
    with low_priority():
        work()
    assert pauses


def test_listing_a_large_doubles_plays_pauses_every_hundred_or_so(pauses):
    situation, _ = read_id(LARGE_POSITION)
    with low_priority():
        plays = situation.decision.plays()
    assert len(plays) > 2000
    assert len(pauses) >= 8


def test_the_outbox_pauses_but_for_deliveries(pauses, monkeypatch):
    monkeypatch.setattr(outbox, "GRACE_SECONDS", 1000)
    monkeypatch.setattr(outbox, "HANDLERS", {})
    monkeypatch.setattr(outbox, "try_to_queue", lambda *job, **options: None)
    outbox.handler("mail", on="mail", queue=DELIVERY_QUEUE)(give_way)
    outbox.handler("count", on="count")(give_way)
    outbox.add("mail")
    outbox.drain()
    assert not pauses
    outbox.add("count")
    outbox.drain()
    assert pauses


def test_nothing_pauses_with_a_lock_that_the_action_may_need(pauses):
    with low_priority(), transaction.atomic():
        before_it_began = len(pauses)
        Player.objects.create_user("Ayşe")
        assert len(pauses) == before_it_began


def test_pages_and_their_use_of_the_engine_pause_but_no_programs_command(client, pauses):
    assert client.post("/api/v1/tables/abc/commands", HTTP_AUTHORIZATION="Bearer x").text
    assert not pauses
    throttle.run_engine(give_way)
    assert len(pauses) == 1
    assert client.get("/leaderboard/").status_code == 200
    assert len(pauses) > 20


def test_turns_are_short_until_the_last_work_of_low_priority_ends():
    with low_priority():
        with low_priority():
            pass
        during = sys.getswitchinterval()
    assert during < sys.getswitchinterval() == pytest.approx(priority.TURN_SECONDS)


def test_paused_work_goes_on_when_the_action_ends(monkeypatch):
    monkeypatch.setattr(priority, "GRACE_SECONDS", 1000)
    begun = threading.Event()

    @low_priority()
    def work():
        begun.set()
        give_way()
        connection.close()

    with ThreadPoolExecutor(1) as thread:
        with urgent():
            page = thread.submit(work)
            begun.wait()
            with pytest.raises(TimeoutError):
                page.result(0.05)
        page.result(60)


def test_beside_endless_actions_work_still_gets_half_of_the_time(monkeypatch):
    clock = SimpleNamespace(now=0.0)

    def wait(_, seconds):
        clock.now += seconds

    monkeypatch.setattr(priority, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(priority._actions_ended, "wait_for", wait)
    with urgent(), low_priority():
        for _ in range(1000):
            clock.now += 0.001
            give_way()
    assert clock.now == pytest.approx(2 + priority.GRACE_SECONDS, abs=0.005)


def test_a_sockets_play_is_urgent_but_not_one_that_waits_for_the_engine():
    is_urgent = {}

    async def carry_out(player_id, message):
        is_urgent[message["type"]] = bool(priority._actions)

    socket = TableConsumer()
    socket.player_id, socket.spend, socket._carry_out = 1, lambda cost: None, carry_out
    for kind in ("roll", "play", "bear_off"):
        async_to_sync(socket.handle)({"type": kind})
    assert is_urgent == {"roll": True, "play": True, "bear_off": False}

import asyncio
import threading

import pytest
from django.conf import settings
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts.messaging.database import in_database
from accounts.messaging.shared_commits import in_shared_commit
from accounts.models import Block
from accounts.refusal import Refusal
from games.models import Heartbeat

pytestmark = [pytest.mark.sqlite_only, pytest.mark.django_db(transaction=True)]


def together(*jobs):
    async def queue_up():
        return await asyncio.gather(*map(in_shared_commit, jobs), return_exceptions=True)

    return asyncio.run(queue_up())


def writing(name, story, error=None):
    @transaction.atomic
    def job():
        Heartbeat.objects.create(name=name, at="2026-01-01T00:00:00Z")
        story.append(f"{name} written")
        transaction.on_commit(lambda: story.append(f"{name} committed"))
        if error:
            raise error
        return name

    return job


def stored():
    assert not connection.in_atomic_block
    return set(Heartbeat.objects.values_list("name", flat=True))


def test_work_that_queues_up_is_committed_together():
    story = []
    assert together(writing("a", story), writing("b", story)) == ["a", "b"]
    assert story == ["a written", "b written", "a committed", "b committed"]
    assert stored() == {"a", "b"}


def test_it_does_not_wait_for_the_sockets_other_work():
    committed = threading.Event()

    async def beside_busy_threads():
        others = [in_database(committed.wait, 20) for _ in range(settings.SOCKET_THREADS)]
        return await asyncio.gather(*others, in_shared_commit(committed.set))

    assert all(asyncio.run(beside_busy_threads())[:-1])


def test_a_refusal_undoes_only_its_own_work():
    story, stale = [], Refusal("stale", "Too late.")
    answers = together(writing("a", story), writing("b", story, stale), writing("c", story))
    assert answers == ["a", stale, "c"]
    assert "b committed" not in story
    assert stored() == {"a", "c"}


def test_one_jobs_database_error_fails_none_of_its_neighbours():
    story, failure = [], OperationalError("disk I/O error")

    @transaction.atomic
    def undo_everything():
        connection.cursor().execute("ROLLBACK")  # As SQLite does by itself after such an error.
        raise failure

    answers = together(writing("a", story), undo_everything, writing("c", story))
    assert answers == ["a", failure, "c"]
    assert [line for line in story if "committed" in line] == ["a committed", "c committed"]
    assert stored() == {"a", "c"}


def test_nor_does_one_that_shows_only_at_the_commit():
    @transaction.atomic
    def name_a_stranger():
        Block.objects.create(player_id=998, blocked_id=999)

    first, second = together(name_a_stranger, writing("b", []))
    assert (type(first), second, stored()) == (IntegrityError, "b", {"b"})

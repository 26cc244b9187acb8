"""Writers queue for SQLite's lock, however the transaction before them ends."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from accounts.messaging.priority import is_low_priority, low_priority
from config.server.sqlite import base


@pytest.fixture
def databases(tmp_path, django_db_blocker, monkeypatch):
    # With SQLite's own waiting off and ours long, a writer waits in our queue or not at all.
    monkeypatch.setattr(base, "LONGEST_WAIT_SECONDS", 60)
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    database = {"ENGINE": "config.server.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    handler = ConnectionHandler({"default": database, "other": dict(database)})
    with django_db_blocker.unblock():
        yield handler
        handler.close_all()


@pytest.fixture
def next_writer(databases):
    def write(connected):
        database = databases["default"]
        database.ensure_connection()
        connected.set()
        begin(database)
        database.close()

    def start():
        connected = threading.Event()
        writing = thread.submit(write, connected)
        connected.wait(20)
        return writing

    with ThreadPoolExecutor(1) as thread:
        yield start


def begin(database):
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_the_next_writer_waits_until_a_transaction_ends(databases, next_writer, ending):
    database = databases["default"]
    begin(database)
    writing = next_writer()
    with pytest.raises(TimeoutError):
        writing.result(0.1)
    getattr(database, ending)()
    if ending != "close":
        database.set_autocommit(True)
    writing.result(20)


def test_a_transaction_that_cannot_begin_holds_up_nobody(databases, next_writer):
    databases["other"].cursor().execute("BEGIN IMMEDIATE")
    with pytest.raises(OperationalError, match="locked"):
        begin(databases["default"])
    databases["other"].close()
    next_writer().result(20)


def test_of_writers_of_low_priority_only_one_at_a_time_stands_before_an_action(
    databases, monkeypatch
):
    lock, queued = threading.Lock(), SimpleQueue()

    def acquire(timeout):
        queued.put(is_low_priority())
        return lock.acquire(timeout=timeout)

    def write():
        begin(databases["default"])
        databases["default"].close()

    monkeypatch.setattr(base, "_write_lock", SimpleNamespace(acquire=acquire, release=lock.release))
    with ThreadPoolExecutor(4) as threads:
        with lock:
            writing = [threads.submit(low_priority()(write)) for _ in range(3)]
            assert queued.get(timeout=20) is True
            wait(writing, 0.2)
            writing.append(threads.submit(write))
            assert queued.get(timeout=20) is False
        assert [each.result(20) for each in writing] == [None] * 4

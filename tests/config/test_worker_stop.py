"""A task that reaches a worker in the instant that it stops is dropped without a word."""

import pytest
from kombu import Connection

from config.server import broker
from config.server.worker import Pool


def test_a_stopped_pool_drops_a_task():
    pool, ran = Pool(1), []
    pool.start()
    pool.apply_async(ran.append, ["in time"], callback=lambda result: None).wait(20)
    pool.close()
    pool.stop()
    pool.apply_async(ran.append, ["late"])
    assert ran == ["in time"]


def test_a_running_pool_that_cannot_take_a_task_says_so():
    pool = Pool(1)
    pool.start()
    pool.executor.shutdown()
    with pytest.raises(RuntimeError):
        pool.apply_async(print)


def test_a_message_taken_as_its_worker_stopped_is_not_reported(monkeypatch, caplog):
    monkeypatch.setattr(broker.closed, "is_set", lambda: True)
    transport = broker.Transport(Connection("memory://"))
    transport._deliver({"body": "late"}, "tables")
    assert not caplog.records

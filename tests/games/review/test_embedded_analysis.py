"""Analysis in the embedded shape, whose one worker also serves the tables."""

import threading
import time

from config.server.worker import THREADS, TwoLanePool
from tests.site import Site

SCENES = "tests.games.review.scenes"


def test_a_backlog_of_analysis_runs_one_at_a_time_and_holds_up_no_table():
    pool, started, release = TwoLanePool(THREADS), [], threading.Event()

    def apply(queue, task):
        request = {"delivery_info": {"routing_key": queue}}
        return pool.on_apply(task, ("name", "id", request), {}, lambda result: None)

    def chunk(*_):
        started.append(threading.get_ident())
        release.wait(30)

    chunks = [apply("analysis", chunk) for _ in range(2 * THREADS)]
    together = threading.Barrier(THREADS + 1)
    for _ in range(THREADS):
        apply("celery", lambda *_: together.wait(20))
    together.wait(20)
    assert len(started) <= 1
    release.set()
    chunks[-1].wait(20)
    assert (len(started), len(set(started))) == (2 * THREADS, 1)


def test_an_analysis_resumes_after_the_site_is_killed(tmp_path):
    def stored_by(least):
        deadline = time.monotonic() + 120
        while len(stored := site.call(f"{SCENES}.stored_turns", table_id)) < least:
            assert time.monotonic() < deadline, site.log
            time.sleep(0.02)
        return stored

    with Site(tmp_path / "data") as site:
        ayse, mehmet = site.player("Ayşe"), site.player("Mehmet")
        table_id = site.call(f"{SCENES}.finished_id", ayse.id, mehmet.id, turns=50)
        ayse.post(f"/matches/{table_id}/analysis/start/")
        stored_by(1)
        site.kill()
        before = stored_by(1)
        assert len(before) < 50

        site.start()
        after = stored_by(50)
        assert after[: len(before)] == before
        assert [number for _, number in after] == list(range(1, 51))
        assert "luck and" in ayse.get(f"/matches/{table_id}/analysis/")
    assert "Traceback" not in site.log

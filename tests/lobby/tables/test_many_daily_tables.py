"""Daily tables that wait must not slow the site. Work is counted in SQLite's instructions."""

from collections import Counter
from functools import partial

import pytest
from django.db import connection

from lobby.tables.quick_match import TABLES_COMPARED
from tests.benchmarks.daily_tables import jobs
from tests.lobby.tables.scenes import daily_crowd
from tests.scenes import crowd

pytestmark = pytest.mark.sqlite_only

MORE = 500


def instructions(player):
    work = Counter()
    for name, job in jobs(player).items():
        job()  # The first run of some makes a row that later ones only read.
        connection.connection.set_progress_handler(partial(work.update, [name]), 1)
        try:
            job()
        finally:
            connection.connection.set_progress_handler(None, 1)
    return work


def test_no_work_grows_with_the_daily_tables(ayse):
    crowd(3)
    counts = []
    for first, count in [(0, TABLES_COMPARED), (TABLES_COMPARED, MORE)]:
        for status in ("open", "playing"):
            daily_crowd(count, status=status, first=first)
        counts.append(instructions(ayse))
    few, many = counts
    assert few.keys() == jobs(ayse).keys()
    # Even to pass over a table takes several instructions.
    assert {name: (few[name], many[name]) for name in few if many[name] > few[name] + MORE} == {}

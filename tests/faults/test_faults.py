"""Short fault runs, and proof that each check can fail."""

import json
import subprocess
import sys

import pytest

from tests import tables
from tests.faults import backstage, checks, terms
from tests.faults.evidence import Evidence, SentPlay, Sight
from tests.faults.run import run
from tests.faults.saboteur import Outage
from tests.site import ROOT


def test_the_embedded_site_survives_a_short_run():
    command = [sys.executable, "-m", "tests.faults", "--seconds", "6", "--seed", "1"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=400)
    assert result.returncode == 0, result.stdout + result.stderr
    figures = json.loads(result.stdout.splitlines()[-1])
    assert figures["violations"] == 0
    assert min(figures["faults"], figures["matches"], figures["plays_seen"]) > 0


def test_the_cluster_survives_a_short_run(tmp_path):
    problems, figures = run(tmp_path / "data", seconds=12, cluster=True, seed=1)
    assert problems == []
    assert min(figures["faults"], figures["matches"], figures["plays_seen"]) > 0


def test_a_planted_double_payment_is_caught(tmp_path):
    problems, _ = run(tmp_path / "data", seconds=1, seed=1, plant="double-pay")
    assert {problem.partition(":")[0] for problem in problems} == {"gold"}


@pytest.fixture
def match(settings, make_player):
    """A true record of a match with one play and one time-out, and what its players saw."""
    for name, value in terms.ENVIRONMENT.items():
        setattr(settings, name, value)
    ayse = make_player("Ayşe")
    rolled = tables.act(tables.start(ayse, make_player("Mehmet"), stake=100))
    played = tables.act(rolled)
    tables.let_time_pass(tables.let_time_pass(played))
    tables.do(played, tables.commands.Forfeit(ayse.pk))
    steps = tuple(map(tuple, played.state.last.steps))
    sights = {
        Sight(rolled.id, rolled.version, "", (), tuple(sorted(rolled.state.match.dice))),
        Sight(played.id, played.version, "1", steps, ()),
    }
    books = backstage.books()
    evidence = Evidence(sights, {SentPlay(rolled.id, rolled.version, steps)})
    return books, books["tables"][played.id], evidence


def first(kind, table):
    return next(event for event in table["events"] if event["kind"] == kind)


def kinds(books, evidence, outages=()):
    return {problem.partition(":")[0] for problem in checks.violations(books, evidence, outages)}


@pytest.mark.parametrize(
    ("tamper", "expected"),
    [
        (lambda table: None, set()),
        (lambda table: first("play", table).update(steps=[[6, 6]]), {"lost", "unmeant"}),
        (lambda table: table["events"].clear(), {"lost"}),
        (lambda table: first("roll", table).update(dice=[7, 7]), {"roll"}),
        (lambda table: table["log"].update(secret="00" * 32), {"log"}),
        (lambda table: table["transfers"].pop(), {"gold"}),
        (lambda table: first("timeout", table).update(at=0), {"clock"}),
    ],
)
def test_each_check_sees_its_fault(match, tamper, expected):
    books, table, evidence = match
    tamper(table)
    assert kinds(books, evidence) == expected


def test_only_an_outage_during_the_clock_is_blamed_for_a_timeout(match):
    books, table, evidence = match
    began, ended = first("play", table)["at"], first("timeout", table)["at"]
    assert kinds(books, evidence, [Outage(began + 1, began + 9)]) == {"outage"}
    assert kinds(books, evidence, [Outage(began - 9, began), Outage(ended, ended + 9)]) == set()

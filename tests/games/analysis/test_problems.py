import pytest

from games.analysis.problems import LEAST_MARGIN, find_problem
from games.rules import legal_plays, play_steps
from tests import programs
from tests.benchmarks import gnubg

GNUBG_SEARCHES = 4


@pytest.fixture(scope="module")
def problems():
    return [find_problem(f"2027-01-{day:02}") for day in range(1, 9)]


def test_a_seed_has_one_problem_and_its_best_play_leads_clearly(problems):
    assert find_problem("2027-01-01") == problems[0]
    assert len({situation.position for situation, _ in problems}) == len(problems)
    assert min(plays[1]["loss"] for _, plays in problems) >= LEAST_MARGIN


def gnubg_ranking(judge, situation):
    """Its best few of all legal plays, searched at 2-ply, as (equity, position), best first."""

    def ranked(results, plies):
        valued = [(situation.worth.equity(judge.chances(r, plies)[0]), r) for r in results]
        return sorted(valued, reverse=True)

    every = ranked([play.after for play in legal_plays(situation.position, situation.dice)], 0)
    return ranked([after for _, after in every[:GNUBG_SEARCHES]], 2)


def test_gnubg_chooses_the_same_play(problems):
    with gnubg.running(programs.require("gnubg")) as judge:
        for situation, plays in problems:
            ours = play_steps(
                situation.position, situation.dice, list(map(tuple, plays[0]["steps"]))
            )
            (best, after), (second, _), *_ = gnubg_ranking(judge, situation)
            assert after == ours.after
            assert best - second > 0.02

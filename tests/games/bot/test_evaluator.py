import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games.bot.evaluator import evaluator
from games.rules import legal_plays
from games.rules.position import board
from tests.games.selfplay import decisions


def run_python(code):
    command = [sys.executable, "-c", code]
    root = Path(__file__).parents[3]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("search", [False, True])
def test_a_bear_off_is_valued_exactly(search):
    # The opponent's last checker, on their 6, comes off with 27 of the 36 rolls.
    chances = evaluator().chances(board({1: 3}, {19: 1}), board({1: 1}, {19: 1}), search=search)
    assert chances == pytest.approx((9 / 36, 0, 0), abs=1e-4)


@pytest.mark.parametrize(("left", "gammon"), [(15, 1), (14, 0)])
def test_a_finished_game_is_certain(left, gammon):
    assert evaluator().chances(board({1: 1}, {19: left}), board({}, {19: left})) == (1, gammon, 0)


def test_threads_get_the_same_answers_as_one_caller():
    def answers(match):
        judge, before = evaluator(), match.position
        results = [play.after for play in legal_plays(before, match.dice)]
        static = [judge.chances(before, after) for after in results]
        last = results[-1]
        return static, judge.glance(before, last), judge.chances(before, last, search=True)

    matches = decisions(4, 120)[::5]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(answers, matches * 2))
    assert together == [answers(match) for match in matches] * 2


def test_an_evaluator_that_cannot_load_says_so():
    broken = "import sys; sys.modules['bgbot_cpp'] = None"
    done = run_python(f"{broken}; from games.bot.evaluator import evaluator; evaluator()")
    assert "EvaluatorUnavailable: bgsage cannot load" in done.stderr


def test_the_engine_runs_without_django():
    done = run_python(
        "import sys; sys.modules['django'] = None; import games.analysis;"
        "from games.bot import choose_play; from games.rules import OPENING;"
        "print(sorted(choose_play(OPENING, (3, 1)).steps))"
    )
    assert done.stdout == "[(6, 5), (8, 5)]\n", done.stderr

import pytest

from games.analysis.facts import Facts, Stage, facts_of, shots, stage_of
from games.rules import OPENING
from games.rules.notation import play_text
from games.rules.position import board


def facts(position, dice, play):
    return facts_of(position, play_text(position, dice, play).after)


# The table of direct and combined shots that every backgammon primer gives.
@pytest.mark.parametrize(
    ("distance", "rolls"),
    {
        1: 11,
        2: 12,
        3: 14,
        4: 15,
        5: 15,
        6: 17,
        7: 6,
        8: 6,
        9: 5,
        10: 3,
        11: 2,
        12: 3,
        13: 0,
    }.items(),
)
def test_shots_at_a_lone_blot(distance, rolls):
    assert shots(board(mine={1 + distance: 1}, theirs={1: 1})) == rolls


def test_a_blocked_route_is_no_shot():
    assert shots(board(mine={8: 1, 7: 2, 2: 2}, theirs={1: 1})) == 4  # 6-1 is blocked both ways.


def test_checkers_on_the_bar_must_enter_before_any_other_hits():
    assert shots(board(mine={14: 1}, theirs={0: 2, 13: 1})) == 1  # Only 1-1 has a die to spare.


def test_a_point_made_and_points_given_up():
    assert facts(OPENING, (3, 1), "8/5 6/5")[2:4] == ((5,), ())
    assert facts(OPENING, (3, 1), "24/20")[2:4] == ((), (24,))


def test_hits_are_counted():
    assert facts(board(mine={8: 2}, theirs={5: 1, 7: 1}), (3, 1), "8/5 8/7").hits == 2


def test_a_race_has_no_shots_and_no_points():
    race = board(mine={8: 1, 3: 2}, theirs={20: 2})
    assert facts(race, (6, 3), "8/2 3/off") == Facts(0, 0, (), (), brought_home=1, borne_off=1)


@pytest.mark.parametrize(
    ("position", "turn", "stage"),
    [
        (OPENING, 6, Stage.OPENING),
        (OPENING, 7, Stage.MIDDLE_GAME),
        (board(mine={12: 1}, theirs={11: 1}), 30, Stage.MIDDLE_GAME),
        (board(mine={12: 1}, theirs={13: 1}), 30, Stage.RACE),
        (board(mine={6: 2}, theirs={1: 2}), 30, Stage.BEARING_OFF),
    ],
)
def test_the_stage_of_a_game(position, turn, stage):
    assert stage_of(position, turn) == stage

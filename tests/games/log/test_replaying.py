import pytest

from games.log import parse_log, replay
from games.rules import OPENING
from games.rules.match import Opening, Phase
from tests.games.selfplay import Sitting


@pytest.mark.parametrize("opening", Opening)
def test_replay_gives_the_match_as_it_stood_before_and_after_each_turn(opening):
    sitting, lived = Sitting(3, opening=opening), []
    while sitting.match.phase != Phase.OVER:
        lived.append((sitting.roll(), sitting.play().match))
    turns = list(replay(parse_log(sitting.log())))
    assert [(turn.before, turn.after) for turn in turns] == lived
    assert [turn.number for turn in turns] == list(range(1, len(lived) + 1))
    firsts = [(turn.game, turn.before.position) for turn in turns if turn.number_in_game == 1]
    assert firsts == [(game, OPENING) for game in range(1, sitting.match.game + 1)]


def test_a_live_match_replays_up_to_the_roll_that_waits():
    sitting = Sitting(3).play_turns(5)
    waiting = sitting.roll()
    *_, last = replay(parse_log(sitting.log()))
    assert (last.number, last.turn.steps, last.before, last.after) == (6, None, waiting, waiting)

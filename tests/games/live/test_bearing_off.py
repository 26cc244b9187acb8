import pytest

from games.live.messages import carry_out
from games.rules import OFF
from games.rules.position import board
from tests.tables import arrange, refused, start


def bear_off(table, player):
    message = {"type": "bear_off", "turn": table.state.match.turn}
    return carry_out(table_id=table.id, player_id=player.pk, message=message)


def test_a_certain_win_is_still_borne_off_briskly(ayse, mehmet):
    position = board({2: 2, 1: 5}, {19: 15})
    table = arrange(start(ayse, mehmet).id, position=position, dice=(2, 1))
    assert bear_off(table, ayse).state.match.seen_by(0).mover[OFF] == 10


@pytest.mark.parametrize(
    "position", [board({6: 5}, {19: 14, 2: 1}), board({9: 1, 6: 4}, {19: 15})], ids=["hit", "home"]
)
def test_the_engine_makes_no_play_that_needs_judgement_against_a_person(ayse, mehmet, position):
    table = arrange(start(ayse, mehmet).id, position=position, dice=(2, 1))
    with refused("cannot_bear_off", table):
        bear_off(table, ayse)

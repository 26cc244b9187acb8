import pytest

from games.analysis import Grade, analyse_turn, summarise
from games.log import parse_log, replay
from tests.games.selfplay import Sitting, bots


def analysed(seat, *, luck=0.0, loss=0.0, counts=True, chance=0.5):
    return {
        "seat": seat,
        "luck": luck,
        "loss": loss,
        "cost": loss / 10,
        "counts": counts,
        "chance": chance,
    }


def ended(**fields):
    return parse_log(Sitting(1).log(**fields))


def test_luck_and_play_explain_a_real_match_and_expose_the_weaker_player():
    sitting = Sitting(1, length=1, choose=bots("beginner", "strong")).play_out()
    log = parse_log(sitting.log())
    turns = [analyse_turn(turn) for turn in replay(log)]
    summary = summarise(log, turns)
    beginner, strong = summary.players
    assert beginner.error_rate > 5 * strong.error_rate
    assert turns[-1]["chance"] == 1 - log.winner == 1 - summary.leader
    assert abs(summary.rest) < 0.1


def test_only_decisions_count_toward_the_error_rate_but_every_roll_toward_luck():
    turns = [
        analysed(0, loss=0.1, luck=0.1),
        analysed(0),
        analysed(0, loss=0.9, luck=0.2, counts=False),
        analysed(1, luck=-0.1, counts=False),
    ]
    ayse, mehmet = summarise(ended(end="void"), turns).players
    assert (ayse.decisions, ayse.error_rate, ayse.luck) == pytest.approx((2, 0.05, 0.3))
    assert (ayse.grades[Grade.BLUNDER], ayse.grades[Grade.BEST]) == (1, 1)
    assert ayse.worst == [turns[0]]
    assert (mehmet.decisions, mehmet.error_rate, mehmet.worst) == (0, None, [])


def test_the_five_dearest_mistakes_come_first():
    turns = [analysed(1, loss=n / 100) for n in range(9)]
    worst = summarise(ended(end="void"), turns).players[1].worst
    assert [turn["loss"] for turn in worst] == [0.08, 0.07, 0.06, 0.05, 0.04]


def test_the_result_is_split_from_the_winners_side():
    turns = [analysed(0, luck=-0.2, loss=0.5), analysed(1, luck=0.1, loss=1.5)]
    summary = summarise(ended(end="forfeit", winner=1), turns)
    assert summary[1:] == pytest.approx((1, 0.3, -0.1, 0.3))
    assert summary.luck_share == pytest.approx(0.75)


def test_without_a_winner_the_side_that_stood_better_leads():
    summary = summarise(ended(end="void"), [analysed(1, luck=0.2, chance=0.3)])
    assert summary[1:] == pytest.approx((1, 0.2, 0, 0))


def test_a_match_without_a_turn_has_nothing_to_split():
    assert summarise(ended(end="forfeit", winner=0), []).luck_share is None

from games.analysis.alternatives import judge_play, rank_alternatives
from games.analysis.situation import Situation
from games.review.choices import choice_of
from games.review.reasons import compare
from games.rules import Climb, rules_of
from games.rules.notation import play_text
from games.rules.position import board


def facts(position, dice, play, best, **more):
    situation = Situation(position, dice, **more)
    listed = rank_alternatives(situation, None)
    judged = (
        judge_play(situation, listed, play_text(position, dice, p, situation.variant).steps)
        for p in (play, best)
    )
    return compare(situation, *(choice_of(situation, entry, listed) for entry in judged)).facts


def test_a_missed_hit_and_a_point():
    said = facts(board(mine={8: 3, 6: 3}, theirs={5: 1, 1: 1}), (3, 1), "8/4", best="8/5 6/5")
    assert said == [
        "This play misses a hit, which the best play makes.",
        "This play leaves 14 shots out of 36, and the best play 0.",
        "The best play makes the 5-point.",
    ]


def test_a_point_given_up_and_the_other_way_round():
    position = board(mine={13: 2, 11: 3, 6: 2, 4: 2}, theirs={12: 1})
    assert facts(position, (5, 2), "13/6", best="11/4") == [
        "This play leaves 11 shots out of 36, and the best play 0.",
        "This play gives up the 13-point, which the best play keeps.",
    ]
    assert facts(position, (5, 2), "11/4", best="13/6") == [
        "The best play is bolder: it leaves 11 shots out of 36, and this play 0.",
        "The best play gives up the 13-point.",
    ]


def test_a_race_is_told_in_checkers_borne_off():
    race = board(mine={6: 2, 2: 1, 1: 1}, theirs={20: 2})
    assert facts(race, (2, 1), "6/3", best="2/off 1/off") == [
        "The best play bears off 2 checkers, and this play 0."
    ]


def test_no_reason_is_invented():
    (said,) = facts(board(mine={6: 2, 5: 2}, theirs={20: 2}), (2, 1), "6/3", best="6/4 6/5")
    assert said.startswith("Hits, shots and points are the same after both.")


def test_pins_and_the_mother_in_hapis():
    position = rules_of("hapis").board({24: 2, 13: 3, 9: 1}, {23: 3, 10: 1, 9: 1}, pinning=[9])
    said = facts(position, (3, 1), "24/21 9/8", best="13/10 13/12", variant="hapis")
    assert said[:3] == [
        "After this play 12 rolls out of 36 pin the mother, and after the best play 0.",
        "This play misses a pin, which the best play makes.",
        "This play frees a pinned checker, which the best play holds.",
    ]


def test_dice_handed_over_in_gulbahar():
    rules = rules_of("gulbahar")
    position = rules.board({24: 4}, {18: 1, 8: 1})
    climb = Climb(rules.rungs((5, 5), 3))
    said = facts(position, (5, 5), "24/14(2)", best="24/19(4)", variant="gulbahar", climb=climb)
    assert said[0] == "This play hands over 4 of the climb’s dice, and the best play 0."


def test_doubles_blocked_in_gulbahar():
    position = rules_of("gulbahar").board({24: 11, 15: 1, 11: 1, 10: 1, 9: 1}, {12: 15})
    said = facts(position, (6, 2), "24/18 11/9", best="15/7", variant="gulbahar")
    assert said[0] == "Only the best play stops the opponent from playing all of 1-1, 5-5."

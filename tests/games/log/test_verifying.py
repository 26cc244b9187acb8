from pathlib import Path

import pytest

from games.log import Fault, StillLive, WrongLog, parse_log, read_log, verify
from games.rules.dice import BOT_SEED
from games.rules.match import Opening
from tests.games.selfplay import Sitting

both_openings = pytest.mark.parametrize("opening", Opening)


@pytest.fixture
def log():
    return Sitting(1).play_out().log()


def verified(log):
    return verify(parse_log(log))


def wrong(log):
    with pytest.raises(WrongLog) as error:
        verified(log)
    return error.value


def place(log):
    error = wrong(log)
    return error.fault, error.game, error.turn


def other_face(die):
    return die % 6 + 1


@both_openings
@pytest.mark.parametrize("seed", range(5))
def test_an_honest_match_verifies(opening, seed):
    log = Sitting(seed, opening=opening).play_out().log()
    games = log["games"]
    turns = sum(len(game["turns"]) for game in games)
    throws = turns + sum(len(game["opening_dice"]) for game in games)
    reused = len(games) if opening == Opening.COMBINED else 0
    assert verified(log) == (len(games), turns, 2 * (throws - reused))


@both_openings
@pytest.mark.parametrize(
    ("end", "winner"), [("forfeit", 0), ("claim", 1), ("void", None), ("abandoned", None)]
)
def test_a_match_cut_short_verifies_wherever_it_stopped(opening, end, winner):
    sitting = Sitting(2, length=5, opening=opening)
    assert verified(sitting.log(end=end, winner=winner, games=[])).dice == 0
    moments = [sitting.roll, sitting.play, sitting.roll, lambda: sitting.resign(0), sitting.roll]
    for advance in moments:
        advance()
        assert verified(sitting.log(end=end, winner=winner)).games == sitting.match.game


@both_openings
def test_games_resigned_before_any_turn_verify_up_to_a_tie_at_the_cap(opening):
    log = Sitting(2, opening=opening, max_games=2).resign(0).resign(1).log()
    assert log["end"] == "tie"
    assert verified(log).games == 2


def test_a_live_match_cannot_be_verified_yet():
    with pytest.raises(StillLive, match="cannot be verified yet"):
        verified(Sitting(1).play_turns(3).log())


@pytest.mark.parametrize("secret", [None, "ab" * 32])
def test_the_secret_must_be_the_one_committed_to(log, secret):
    assert wrong(log | {"secret": secret}).fault == Fault.COMMITMENT


def test_another_seed_gives_other_dice(log):
    assert wrong(log | {"seeds": [log["seeds"][0], BOT_SEED]}).fault == Fault.DIE


def test_a_bot_may_not_choose_its_seed(log):
    log["players"][1]["bot"] = "master"
    assert wrong(log).fault == Fault.SEED


@both_openings
def test_every_single_changed_die_is_found_where_it_is(opening):
    log = Sitting(4, opening=opening).play_turns(6).resign(1).play_turns(6).log(end="void")
    for number, game in enumerate(log["games"], 1):
        throws = [(None, dice) for dice in game["opening_dice"]]
        throws += [(n, turn["dice"]) for n, turn in enumerate(game["turns"], 1)]
        for turn, dice in throws:
            for side, honest in enumerate(dice):
                dice[side] = other_face(honest)
                assert place(log) == (Fault.DIE, number, turn)
                dice[side] = honest


def test_the_first_of_several_faults_is_the_one_named(log):
    turns = log["games"][0]["turns"]
    turns[9]["dice"][0] = other_face(turns[9]["dice"][0])
    log["score"] = [0, 0]
    assert str(wrong(log)).startswith("wrong die in game 1, turn 10: die number ")
    turns[0]["steps"] = [[7, 3]]
    assert str(wrong(log)).startswith("wrong play in game 1, turn 1: ")
    assert str(wrong(log)).endswith("(no checker there)")


@pytest.mark.parametrize("steps", [[], None, [[24, 30]], [[6, 5]] * 9])
def test_an_illegal_or_missing_play_is_found(log, steps):
    log["games"][1]["turns"][0]["steps"] = steps
    assert place(log) == (Fault.PLAY, 2, 1)


def test_a_turn_by_the_wrong_seat_is_found(log):
    log["games"][0]["turns"][3]["seat"] ^= 1
    assert place(log) == (Fault.ORDER, 1, 4)


def test_a_turn_after_the_last_checker_is_found(log):
    turns = log["games"][0]["turns"]
    turns.append(turns[-1])
    assert place(log) == (Fault.ORDER, 1, len(turns))


def test_opening_throws_can_be_neither_added_nor_left_out(log):
    log["games"][1]["opening_dice"] = [[2, 1]]
    assert place(log) == (Fault.ORDER, 2, None)
    log["games"][0]["opening_dice"] = []
    assert place(log) == (Fault.ORDER, 1, None)


def test_no_game_follows_the_end_of_the_match(log):
    log["games"].append(log["games"][-1])
    assert place(log) == (Fault.ORDER, len(log["games"]), None)


def test_no_game_follows_an_unfinished_one():
    log = Sitting(1).play_turns(2).log(end="void")
    assert place(log | {"games": log["games"] * 2}) == (Fault.ORDER, 2, None)


@pytest.mark.parametrize("change", [{"points": 3}, {"winner": None}, {"end": "resigned"}])
def test_a_wrong_game_result_is_found(log, change):
    log["games"][0].update(change)
    assert place(log) == (Fault.RESULT, 1, None)


def test_a_resignation_must_concede_what_the_board_says():
    log = Sitting(1).play_turns(2).resign(0).log(end="void")
    log["games"][0]["points"] = 1
    assert place(log) == (Fault.RESULT, 1, None)


def test_a_wrong_score_is_found(log):
    assert str(wrong(log | {"score": [9, 9]})).startswith("wrong score: the log has 9-9, but ")


def test_a_wrong_winner_or_end_is_found(log):
    for change in ({"winner": 1 - log["winner"]}, {"end": "forfeit"}, {"length": 7}):
        assert wrong(log | change).fault == Fault.ENDING
    for end, winner in (("void", 0), ("claim", None), ("tie", None)):
        assert wrong(Sitting(1).log(end=end, winner=winner)).fault == Fault.ENDING


def test_the_documented_example_verifies():
    page = (Path(__file__).parents[3] / "docs/log-format.md").read_text(encoding="utf-8")
    example = page.split("```json")[1].split("```")[0]
    assert verify(read_log(example.encode())) == (2, 2, 6)

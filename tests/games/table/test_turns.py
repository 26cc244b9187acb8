import hashlib
import hmac

import pytest

from games.log import parse_log, verify
from games.models import Event, Table
from games.rules import BAR
from games.rules.position import board
from games.table import commands
from games.table.history import match_log
from games.table.state import Wait
from tests.tables import (
    act,
    arrange,
    balance,
    do,
    kinds,
    let_time_pass,
    play_out,
    refused,
    start,
)


@pytest.fixture
def table(ayse, mehmet):
    return start(ayse, mehmet, stake=100)


@pytest.fixture(params=[0, 1], ids=["seat 0", "seat 1"])
def seat(request):
    return request.param


def move(table, play):
    match = table.state.match
    return do(table, commands.Move(table.state.at(match.mover).player_id, match.turn, play))


@pytest.mark.parametrize("opening", ["turkish", "combined"])
def test_a_whole_match_logs_every_die_of_the_published_formula(ayse, mehmet, opening):
    table = play_out(start(ayse, mehmet, length=3, opening=opening))
    log = match_log(Table.objects.get())
    thrown = []
    for game in log["games"]:
        turns = game["turns"][opening == "combined" :]
        thrown += [
            die for pair in game["opening_dice"] + [t["dice"] for t in turns] for die in pair
        ]

    def die(n):
        text = f"{log['seeds'][0]}:{log['seeds'][1]}:{n}".encode()
        digest = hmac.new(bytes.fromhex(log["secret"]), text, hashlib.sha256).digest()
        return 1 + int.from_bytes(digest, "big") % 6

    assert thrown == [die(n) for n in range(table.state.dice_thrown)]
    assert verify(parse_log(log)).games == len(log["games"])
    numbers = Event.objects.order_by("number").values_list("number", flat=True)
    assert list(numbers) == list(range(1, table.version + 1))


def test_the_secret_is_withheld_until_the_match_ends(table, ayse):
    assert match_log(Table.objects.get())["secret"] is None
    assert Table.objects.get().secret not in repr((table, list(Event.objects.values())))
    do(table, commands.Forfeit(ayse.pk))
    assert match_log(Table.objects.get())["secret"] == Table.objects.get().secret


def test_only_the_mover_may_roll_and_only_once(table, deniz):
    match = table.state.match
    mover, other = (table.state.at(s).player_id for s in (match.mover, 1 - match.mover))
    with refused("not_seated", table):
        do(table, commands.Roll(deniz.pk, match.turn))
    with refused("not_your_turn", table):
        do(table, commands.Roll(other, match.turn))
    with refused("roll_first", table):
        move(table, ((13, 8),))
    do(table, commands.Roll(mover, match.turn))
    with refused("stale", table):
        do(table, commands.Roll(mover, match.turn))


def test_a_repeated_play_cannot_land_on_the_next_turn(table, seat):
    table = arrange(table.id, position=board({13: 15}, {12: 15}), dice=(5, 3), mover=seat)
    again = commands.Move(table.state.at(seat).player_id, table.state.match.turn, "13/8 13/10")
    later = do(table, again)
    while not (later.state.match.mover == seat and later.state.match.dice):
        later = act(later)
    with refused("stale", table):
        do(table, again)


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (((8, 2),), "must_play_more_dice"),
        (((24, 18), (8, 6)), "point_closed"),
        (((99, 93),), "no_such_point"),
        ("8/2", "must_play_more_dice"),
        ("şeş dü", "unreadable_play"),
    ],
)
def test_an_illegal_play_is_refused_by_name(table, seat, play, reason):
    position = board({24: 1, 8: 1, 6: 13}, {20: 4, 19: 4, 18: 3, 16: 2, 4: 2})
    table = arrange(table.id, position=position, dice=(6, 2), mover=seat)
    with refused(reason, table):
        move(table, play)
    assert move(table, " 24/22, 8/2 ").state.match.mover == 1 - seat


def test_a_roll_with_no_move_is_shown_and_then_passes(table, seat):
    # One point is open, but a 1 is needed to reach it; roll until there is none.
    stuck = board({BAR: 1, 13: 14}, dict.fromkeys(range(19, 24), 3))
    while table.state.wait != Wait.PASS:
        table = act(arrange(table.id, position=stuck, mover=seat))
    assert table.state.deadline - table.state.since == pytest.approx(2)
    table = let_time_pass(table)
    assert (table.state.match.mover, table.state.last.steps) == (1 - seat, [])
    assert table.state.at(seat).timeouts == 0


def test_a_player_who_is_closed_out_is_rolled_for_at_once(table, seat):
    position = board({**dict.fromkeys(range(1, 7), 2), 13: 3}, {0: 1, 20: 14})
    table = move(arrange(table.id, position=position, dice=(2, 1), mover=seat), "13/10")
    assert (table.state.wait, table.state.match.mover) == (Wait.PASS, 1 - seat)
    assert kinds(table)[-2:] == ["play", "roll"]


@pytest.mark.parametrize(
    ("theirs", "resigns", "points"),
    [
        ({19: 14}, False, 1),
        ({19: 15}, False, 2),
        ({0: 1, 19: 14}, False, 2),
        ({19: 14}, True, 1),
        ({19: 15}, True, 2),
    ],
)
def test_a_game_is_not_taken_for_the_match(table, ayse, mehmet, theirs, resigns, points):
    table = arrange(table.id, position=board({2: 1}, theirs), dice=(6, 5), score=(1, 3))
    table = do(table, commands.Resign(mehmet.pk, 1)) if resigns else move(table, ((2, 0),))
    assert (table.status, table.state.match.score) == ("playing", (1 + points, 3))
    assert balance(ayse) == balance(mehmet) == 900
    match = let_time_pass(table).state.match
    assert (match.game, match.mover, match.dice) == (2, 0, None)


def test_resigning_three_times_concedes_one_game(table, ayse):
    do(table, commands.Resign(ayse.pk, 1))
    with refused("stale", table):
        do(table, commands.Resign(ayse.pk, 1))
    assert let_time_pass(table).state.match.score == (0, 2)
    with refused("stale", table):
        do(table, commands.Resign(ayse.pk, 1))


def test_the_next_game_begins_when_both_continue(table, ayse, mehmet):
    table = do(table, commands.Resign(ayse.pk, 1))
    assert table.state.deadline - table.state.since == pytest.approx(8)
    assert do(table, commands.Continue(ayse.pk, 1)).state.match.game == 1
    assert do(table, commands.Continue(mehmet.pk, 1)).state.match.game == 2


def test_a_tie_at_the_game_cap_refunds_both(settings, ayse, mehmet):
    settings.TAVLA_MAX_GAMES = 2
    table = start(ayse, mehmet, stake=100)
    let_time_pass(do(table, commands.Resign(ayse.pk, 1)))
    table = do(table, commands.Resign(mehmet.pk, 2))
    assert (table.end, table.winner, balance(ayse), balance(mehmet)) == ("tie", None, 1000, 1000)


def test_automatic_roll_keeps_the_whole_clock_for_the_move(table, mehmet):
    table = arrange(table.id, position=board({13: 15}, {12: 15}), dice=(5, 3))
    do(table, commands.Automate(mehmet.pk, auto_roll=True, auto_forced=False))
    state = move(table, "13/5").state
    assert (state.match.mover, state.wait) == (1, Wait.PLAYER)
    assert state.match.dice
    assert state.deadline - state.since == pytest.approx(45)


def test_a_forced_play_is_made_only_for_a_player_who_asks(table, ayse):
    assert act(arrange(table.id, position=board({1: 15}, {24: 15}))).state.wait == Wait.PLAYER
    do(table, commands.Automate(ayse.pk, auto_roll=False, auto_forced=True))
    table = act(arrange(table.id, position=board({1: 15}, {24: 15})))
    assert table.state.wait == Wait.FORCED
    assert let_time_pass(table).state.last.steps[:2] == [[1, 0], [1, 0]]


def test_a_bot_plays_a_whole_match_and_its_turns_are_marked(ayse):
    play_out(start(ayse, bot="casual", length=3))
    turns = [turn for game in match_log(Table.objects.get())["games"] for turn in game["turns"]]
    assert {(turn["seat"], turn["by"]) for turn in turns} == {(0, "player"), (1, "bot")}

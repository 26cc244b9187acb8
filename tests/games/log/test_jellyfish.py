import json
import os
import subprocess
from datetime import datetime
from itertools import count

import pytest

from games.log import NotAMatchLog, parse_log, read_log, replay, write_mat
from games.rules import OFF
from games.rules.match import Opening
from tests import programs
from tests.games.selfplay import Sitting

NAMES = ["Çağrı Öztürk", "İlknur Şişman"]
REPORT = """
import gnubg, json
print("importing", flush=True)
gnubg.command("import mat match.mat")
match = gnubg.match(0, 0, 0, 0)
games = [
    {"info": game["info"], "moves": [m for m in game["game"] if m["action"] == "move"]}
    for game in match["games"]
]
with open("report.json", "w") as file:
    json.dump({"match": match["match-info"], "games": games}, file)
"""


def named(sitting, names=NAMES, **fields):
    return parse_log(sitting.log(players=[{"name": name} for name in names], **fields))


def is_triple(turn):
    loser = turn.after.position.opponent
    return bool(turn.after.result) and not loser[OFF] and any(loser[19:])


@pytest.fixture
def imported(tmp_path):
    """Import a log's export into the real GNU Backgammon, which must not complain."""
    command = [programs.require("gnubg"), "-t", "-q", "-r", "-s", ".", "-p", "report.py"]
    (tmp_path / "report.py").write_text(REPORT)

    def run(text):
        (tmp_path / "match.mat").write_text(text, encoding="utf-8")
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=60,
        )
        # Before the import, it may warn that its optional bear-off database is missing.
        said = done.stdout.split("importing", 1)[1].lower()
        words = ("warning", "invalid", "illegal", "unrecogni", "error")
        assert not any(word in said for word in words), f"gnubg complained: {said}"
        return json.loads((tmp_path / "report.json").read_text())

    return run


def check_import(imported, log):
    report = imported(write_mat(log))
    assert report["match"]["match-length"] == log.length
    assert len(report["games"]) == len(log.games)
    score = [0, 0]
    for number, (theirs, ours) in enumerate(zip(report["games"], log.games, strict=True), 1):
        info = theirs["info"]
        assert [info["score-X"], info["score-O"]] == score
        assert info.get("winner") == {0: "X", 1: "O", None: None}[ours.winner]
        if ours.winner is not None:
            assert info["points-won"] == ours.points
            score[ours.winner] += ours.points
        played = [t for t in replay(log) if t.game == number and t.turn.steps is not None]
        assert [(m["player"], sorted(m["dice"]), len(m["move"])) for m in theirs["moves"]] == [
            ("XO"[t.turn.seat], sorted(t.turn.dice), len(t.turn.steps))
            for t in played
            if not is_triple(t)
        ]
    return report


def first_match(wanted):
    logs = (named(Sitting(seed).play_out()) for seed in count())
    return next(log for log in logs if any(map(wanted, replay(log))))


@pytest.mark.parametrize("opening", Opening)
def test_gnubg_imports_a_whole_match_with_its_turkish_names(imported, opening):
    report = check_import(imported, named(Sitting(1, length=7, opening=opening).play_out()))
    assert [report["match"][side]["name"] for side in "XO"] == NAMES


@pytest.mark.parametrize("seat", [0, 1])
def test_gnubg_imports_opening_doubles(imported, seat):
    def opens_with_doubles(turn):
        return turn.number == 1 and turn.turn.seat == seat and len(set(turn.turn.dice)) == 1

    check_import(imported, first_match(opens_with_doubles))


@pytest.mark.parametrize("seat", [0, 1])
def test_gnubg_scores_a_western_triple_as_two_points(imported, seat):
    check_import(imported, first_match(lambda turn: is_triple(turn) and turn.turn.seat == seat))


@pytest.mark.parametrize("seat", [0, 1])
def test_gnubg_imports_resignations_at_any_moment(imported, seat):
    sitting = Sitting(5, length=7).resign(seat).play_turns(3).resign(1 - seat).play_turns(4)
    sitting.roll()
    sitting.resign(1 - seat).play()
    while not sitting.match.seen_by(seat).mover[OFF]:
        sitting.play()
    log = named(sitting.resign(seat).play_out())
    assert [game.points for game in log.games[:4]] == [2, 2, 2, 1]
    check_import(imported, log)


@pytest.mark.parametrize("turns", [0, 5])
def test_gnubg_imports_a_match_left_with_a_roll_unplayed(imported, turns):
    sitting = Sitting(1).play_game().play_turns(turns)
    sitting.roll()
    check_import(imported, named(sitting, end="forfeit", winner=0))


def test_a_game_left_before_its_first_roll_is_not_written():
    assert write_mat(named(Sitting(1), end="void")) == " 3 point match\n\n"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a:b,c\n Game 2", "ş" * 40], ["a b c Game 2", "ş" * 15]),
        (["Master", "Master"], ["Master 1", "Master 2"]),
        ([";\ud800", "1)"], ["Seat 0", "1)"]),
    ],
)
def test_awkward_names_cannot_break_the_file(imported, names, expected):
    report = check_import(imported, named(Sitting(1).play_out(), names))
    assert [report["match"][side]["name"] for side in "XO"] == expected


def test_the_import_check_notices_an_illegal_move(imported):
    text = " 3 point match\n\n Game 1\n Ayşe : 0          Mehmet : 0\n  1) 31: 13/2 6/5\n"
    with pytest.raises(AssertionError, match="gnubg complained"):
        imported(text)


def test_gnubg_reads_the_tags(imported):
    log = named(Sitting(1).play_out(), ['Çağrı "Zar"', "İlknur"])
    text = write_mat(log, site="Tavla (example.com)", started=datetime(2026, 12, 24, 22, 30))
    assert text.startswith('; [Site "Tavla (example.com)"]\n; [Player 1 "Çağrı Zar"]\n')
    match = imported(text)["match"]
    assert (match["place"], match["date"]) == ("Tavla (example.com)", [24, 12, 2026])
    assert [match[side]["name"] for side in "XO"] == ["Çağrı Zar", "İlknur"]


@pytest.mark.parametrize("site", ["", "Tavla"])
def test_an_export_is_not_mistaken_for_a_broken_log(site):
    with pytest.raises(NotAMatchLog, match=r"is a \.mat export.*JSON log"):
        read_log(write_mat(named(Sitting(1).play_turns(2)), site=site).encode())

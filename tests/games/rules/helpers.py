import json
from pathlib import Path

from games.rules import Position, legal_plays
from games.rules.match import Match, Phase
from games.rules.notation import read as steps

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "data/legal_plays.jsonl").read_text().splitlines()
]

__all__ = ["CASES", "about_to_play", "case_roll", "results", "steps"]


def case_roll(case):
    return Position(tuple(case["mover"]), tuple(case["opponent"])), tuple(case["dice"])


def results(position, dice):
    return {play.after for play in legal_plays(position, dice)}


def about_to_play(position, dice, seat, **fields):
    return Match(5, phase=Phase.MOVE, mover=seat, position=position, dice=dice, **fields)

"""The rules of tavla as pure functions. Nothing here needs Django."""

from games.rules.judge import IllegalPlay, Reason, play_steps
from games.rules.moves import Dice, Play, Step, has_move, legal_plays
from games.rules.position import BAR, OFF, OPENING, Position

__all__ = [
    "BAR",
    "OFF",
    "OPENING",
    "Dice",
    "IllegalPlay",
    "Play",
    "Position",
    "Reason",
    "Step",
    "has_move",
    "legal_plays",
    "play_steps",
]

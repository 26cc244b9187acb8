"""What a match log holds. docs/log-format.md describes each field."""

from enum import StrEnum
from typing import NamedTuple

from games.rules import Dice, Step
from games.rules.match import GameEnd, Opening

FORMAT = 1


class By(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    CLOCK = "clock"


class MatchEnd(StrEnum):
    SCORE = "score"
    FORFEIT = "forfeit"
    CLAIM = "claim"
    TIE = "tie"
    VOID = "void"
    ABANDONED = "abandoned"


class Player(NamedTuple):
    name: str
    bot: str | None = None


class Turn(NamedTuple):
    """`steps` is empty with no move, and None for a roll that was never played."""

    seat: int
    dice: Dice
    steps: tuple[Step, ...] | None
    by: By | None


class Game(NamedTuple):
    opening_dice: tuple[Dice, ...]
    turns: tuple[Turn, ...]
    winner: int | None
    points: int
    end: GameEnd


class MatchLog(NamedTuple):
    """`secret` and `end` are None while the match is live."""

    length: int
    max_games: int
    opening: Opening
    commitment: str
    secret: bytes | None
    seeds: tuple[str, str]
    games: tuple[Game, ...]
    score: tuple[int, int]
    winner: int | None
    end: MatchEnd | None
    players: tuple[Player, Player]

"""Check a finished match from its log alone: the commitment, every die, every play and score."""

from typing import NamedTuple

from games.log.model import MatchLog
from games.log.replaying import Fault, WrongLog, replay
from games.rules import Dice
from games.rules.dice import BOT_SEED, commitment, die


class StillLive(Exception):
    def __str__(self) -> str:
        return "the match cannot be verified yet: its secret is published when it ends"


class Verified(NamedTuple):
    """How much was checked."""

    games: int
    turns: int
    dice: int


def verify(log: MatchLog) -> Verified:
    """Raise WrongLog for the first thing that is wrong, or StillLive for a match in progress."""
    if log.end is None:
        raise StillLive
    if log.secret is None:
        raise WrongLog(Fault.COMMITMENT, "the match has ended, but the log withholds its secret")
    if commitment(log.secret) != log.commitment:
        detail = f"the secret's SHA-256 is {commitment(log.secret)}, not {log.commitment}"
        raise WrongLog(Fault.COMMITMENT, detail)
    for seat, player in enumerate(log.players):
        if player.bot and log.seeds[seat] != BOT_SEED:
            raise WrongLog(Fault.SEED, f"seat {seat} is a bot, so its seed must be all zeros")
    sequence = _DiceSequence(log.secret, log.seeds)
    turns = sum(1 for _ in replay(log, check_dice=sequence.check))
    return Verified(len(log.games), turns, sequence.drawn)


class _DiceSequence:
    def __init__(self, secret: bytes, seeds: tuple[str, str]) -> None:
        self.secret, self.seeds = secret, seeds
        self.drawn = 0

    def check(self, dice: Dice, game: int, turn: int | None) -> None:
        for logged in dice:
            actual = die(self.secret, self.seeds, self.drawn)
            if logged != actual:
                which = f"die number {self.drawn}" + ("" if turn else ", in the opening throw,")
                detail = f"{which} is {logged} in the log, but the secret and seeds give {actual}"
                raise WrongLog(Fault.DIE, detail, game, turn)
            self.drawn += 1

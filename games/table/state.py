"""All that a table remembers between commands. It holds no names and never the dice secret."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from games.log import By
from games.rules import Position
from games.rules.match import GameEnd, GameResult, Match, Opening, Phase


class Wait(StrEnum):
    """What the table is waiting for. Its `deadline` says when the server steps in."""

    NOTHING = "nothing"
    OPPONENT = "opponent"
    SEEDS = "seeds"
    PLAYER = "player"
    BOT_ROLL = "bot_roll"
    ENGINE = "engine"
    PASS = "pass"
    FORCED = "forced"
    NEXT_GAME = "next_game"
    RETURN = "return"
    REMATCH = "rematch"


@dataclass
class Occupant:
    seat_id: int
    player_id: int | None
    bot: str = ""
    seed: str = ""
    auto_roll: bool = False
    auto_forced: bool = False
    extended: bool = False
    timeouts: int = 0
    away: bool = False
    claimable_until: float = 0
    # Has pressed Continue, or after the match, Rematch.
    ready: bool = False
    games_won: int = 0
    gammons_won: int = 0
    rating_change: float | None = None


@dataclass
class LastPlay:
    turn: int
    seat: int
    dice: list[int]
    steps: list[list[int]]
    hits: list[bool]
    by: str


@dataclass
class TableState:
    """Times are seconds since the epoch."""

    match: Match
    commitment: str = ""
    seats: list[Occupant | None] = field(default_factory=lambda: [None, None])
    wait: Wait = Wait.NOTHING
    since: float = 0
    deadline: float | None = None
    in_extension: bool = False
    # Who answers for the current turn: the clock takes over when time is out.
    by: By = By.PLAYER
    dice_thrown: int = 0
    # The deciding throw, kept until the game's first play.
    opening_throw: list[int] | None = None
    last: LastPlay | None = None
    # The last event that changed more than the clock.
    board_version: int = 0
    void_reason: str = ""
    rematch_id: str = ""

    def seat_of(self, player_id: int | None) -> int | None:
        for index, occupant in enumerate(self.seats):
            if occupant and player_id is not None and occupant.player_id == player_id:
                return index
        return None

    def at(self, seat: int) -> Occupant:
        occupant = self.seats[seat]
        if occupant is None:
            raise LookupError(f"seat {seat} is empty")
        return occupant

    @property
    def occupants(self) -> list[Occupant]:
        return [occupant for occupant in self.seats if occupant]

    @property
    def has_bot(self) -> bool:
        return any(occupant.bot for occupant in self.occupants)

    @property
    def both_away(self) -> bool:
        return self.at(0).away and self.at(1).away

    def may_claim(self, seat: int, now: float) -> bool:
        other = self.at(1 - seat)
        return not self.at(seat).away and (other.away or now < other.claimable_until)

    def to_json(self) -> dict[str, Any]:
        return {
            **vars(self),
            "match": self.match._asdict(),
            "seats": [occupant and dict(vars(occupant)) for occupant in self.seats],
            "last": self.last and dict(vars(self.last)),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "TableState":
        parsed: dict[str, Any] = {
            "match": _match_from_json(data["match"]),
            "seats": [seat and Occupant(**seat) for seat in data["seats"]],
            "wait": Wait(data["wait"]),
            "by": By(data["by"]),
            "last": data["last"] and LastPlay(**data["last"]),
        }
        return cls(**(data | parsed))


def _match_from_json(data: dict[str, Any]) -> Match:
    mover, opponent = data["position"]
    result = data["result"]
    parsed: dict[str, Any] = {
        "opening": Opening(data["opening"]),
        "score": tuple(data["score"]),
        "phase": Phase(data["phase"]),
        "position": Position(tuple(mover), tuple(opponent)),
        "dice": data["dice"] and tuple(data["dice"]),
        "result": result and GameResult(result[0], result[1], GameEnd(result[2])),
    }
    return Match(**(data | parsed))

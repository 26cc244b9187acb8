"""Everything that can be asked of a table. `turn` and `game` say what a command was meant for."""

from dataclasses import dataclass

from games.rules import Step


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class PlayerCommand(Command):
    player_id: int


@dataclass(frozen=True)
class Sit(PlayerCommand):
    invitation: str = ""


@dataclass(frozen=True)
class AddBot(PlayerCommand):
    level: str
    lower_stake: bool = False


@dataclass(frozen=True)
class Stand(PlayerCommand):
    """Leave before the match starts. Unlike Forfeit, it can never cost the stake."""


@dataclass(frozen=True)
class Seed(PlayerCommand):
    commitment: str
    seed: str


@dataclass(frozen=True)
class Roll(PlayerCommand):
    turn: int


@dataclass(frozen=True)
class Move(PlayerCommand):
    """A whole turn, as steps or as typed notation."""

    turn: int
    play: tuple[Step, ...] | str


@dataclass(frozen=True)
class Resign(PlayerCommand):
    game: int


@dataclass(frozen=True)
class Continue(PlayerCommand):
    game: int


@dataclass(frozen=True)
class Forfeit(PlayerCommand):
    pass


@dataclass(frozen=True)
class Claim(PlayerCommand):
    pass


@dataclass(frozen=True)
class Automate(PlayerCommand):
    auto_roll: bool
    auto_forced: bool


@dataclass(frozen=True)
class OfferRematch(PlayerCommand):
    pass


@dataclass(frozen=True)
class DeclineRematch(PlayerCommand):
    pass


# The commands below come from the site itself, never from a socket.


@dataclass(frozen=True)
class Open(Command):
    """A new table's first command. Naming two bots makes a demonstration match."""

    bots: tuple[str, ...] = ()


@dataclass(frozen=True)
class Remove(PlayerCommand):
    """A ban, suspension or deletion: stand up if the match has not started, else forfeit."""


@dataclass(frozen=True)
class Abandon(PlayerCommand):
    """Close a paused free bot table, because its player sits elsewhere."""


@dataclass(frozen=True)
class LinkRematch(Command):
    table_id: str


@dataclass(frozen=True)
class Void(Command):
    reason: str


@dataclass(frozen=True)
class Due(Command):
    """Do whatever the server owes by now, if anything."""


@dataclass(frozen=True)
class EngineMove(Command):
    """The play that the engine chose for a bot or a time-out."""

    turn: int
    steps: tuple[Step, ...]

"""What the bot is asked, and what it asks of the evaluator of each game."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from games.bot.batches import in_batches
from games.bot.equity import Chances, Outcomes, outcomes
from games.rules import (
    DEFAULT_VARIANT,
    Climb,
    Dice,
    Play,
    Position,
    ToPlay,
    dice_to_play,
    legal_plays,
    rules_of,
)
from games.rules.match import Match


class Decision(NamedTuple):
    """A turn to play. `rolls` is each side's in this game, the mover's first, with this one."""

    position: Position
    to_play: ToPlay
    worth: Outcomes
    variant: str = DEFAULT_VARIANT
    rolls: tuple[int, int] = (0, 0)
    climb: Climb | None = None

    @classmethod
    def of(cls, match: Match) -> "Decision":
        worth = outcomes(match.away(match.mover), match.opening, match.variant)
        rolls = match.rolls[match.mover], match.rolls[1 - match.mover]
        return cls(match.position, match.to_play, worth, match.variant, rolls, match.climb)

    @property
    def is_race(self) -> bool:
        return not rules_of(self.variant).has_contact(self.position)

    @property
    def judged_as(self) -> str:
        """Whose evaluator to ask. A race in Hapis is a race in tavla, which bgsage knows better."""
        return "tavla" if self.variant == "hapis" and self.is_race else self.variant

    def plays(self) -> list[Play]:
        """The legal plays or, with no move, the one empty play."""
        plays = legal_plays(self.position, self.to_play, self.variant, each=in_batches)
        return plays or [Play((), self.position)]

    def had_it_been(self, dice: Dice) -> "Decision":
        """The same moment with another roll."""
        rules, earlier = rules_of(self.variant), self.rolls[0] - 1
        climb = Climb(rules.rungs(dice, earlier)) if rules.climbs(dice, earlier) else None
        return self._replace(to_play=dice_to_play(dice), climb=climb)


class Depth(Enum):
    STATIC = auto()
    GLANCE = auto()  # A cheap foretaste of a search, which not every evaluator has.
    SEARCH = auto()


class Evaluator(Protocol):
    """One serves all the threads of a process."""

    has_glance: bool
    # Master searches at most so many plays, within so much equity of the best.
    search_width: int
    search_margin: float

    def chances(self, plays: Sequence[tuple[Decision, Play]], depth: Depth) -> list[Chances]:
        """The mover's chances after each play. Many at once cost less than each alone."""

"""Put a roll's leading plays, and any that were actually tried, on one scale."""

from collections.abc import Collection
from typing import NamedTuple

from games.bot.choice import GLANCE_WIDTH, contenders, rank, second_look
from games.bot.equity import Outcomes
from games.rules import Play, Position

# A tried play this near the top might be the best after all, so it is searched as well.
BENEFIT_OF_DOUBT = 0.06


class Valued(NamedTuple):
    play: Play
    equity: float
    searched: bool


def value_plays(
    position: Position, plays: list[Play], worth: Outcomes, tried: Collection[Position]
) -> list[Valued]:
    """The leading plays and those that reach a position in `tried`, best first."""
    static = rank(position, plays, worth)
    field = [e for n, e in enumerate(static) if n < GLANCE_WIDTH or e.play.after in tried]
    looked = second_look(position, field, worth)
    top = looked[0]
    close = contenders(looked)
    close += [
        entry.play
        for entry in looked[len(close) :]
        if entry.play.after in tried and entry.equity >= top.equity - BENEFIT_OF_DOUBT
    ]
    deep = rank(position, close, worth, search=True) if len(close) > 1 else []
    searched = {entry.play: entry.equity for entry in deep}
    # Depths differ in level, so an unsearched play keeps its distance from the unsearched top.
    shift = searched.get(top.play, top.equity) - top.equity
    valued = [
        Valued(play, searched.get(play, equity + shift), play in searched)
        for play, _, equity in looked
    ]
    return sorted(valued, key=lambda entry: -entry.equity)

"""Put a roll's leading plays, and any that were actually tried, on one scale."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.bot.batches import in_batches
from games.bot.choice import GLANCE_WIDTH, Ranked, contenders, rank, second_look
from games.bot.decision import Decision, Depth
from games.bot.equity import Chances
from games.rules import Play, Position

# A tried play this near the top might be the best after all, so it is searched as well.
BENEFIT_OF_DOUBT = 0.06


class Valued(NamedTuple):
    play: Play
    equity: float
    searched: bool
    chances: Chances


def value_plays(decision: Decision, tried: Collection[Position]) -> list[Valued]:
    """The leading plays and those that reach a position in `tried`, best first."""
    return _value_leaders(decision, rank(decision, decision.plays()), tried)


def value_every_play(decision: Decision, *, thorough: bool = False) -> list[Valued]:
    """Best first. `thorough` searches every leading play. The rest get the nets' value."""
    static = rank(decision, decision.plays())
    if thorough:
        leaders = _search(decision, [entry.play for entry in static[:GLANCE_WIDTH]])
    else:
        leaders = _value_leaders(decision, static, ())
    anchor = next(entry for entry in leaders if entry.play == static[0].play)
    rest = [_shifted(entry, static[0], anchor) for entry in in_batches(static[GLANCE_WIDTH:])]
    return _best_first(leaders + rest)


def _search(decision: Decision, plays: list[Play]) -> list[Valued]:
    ranked = rank(decision, plays, Depth.SEARCH)
    return [Valued(play, equity, True, chances) for play, chances, equity in ranked]


def _value_leaders(
    decision: Decision, static: list[Ranked], tried: Collection[Position]
) -> list[Valued]:
    field = [e for n, e in enumerate(static) if n < GLANCE_WIDTH or e.play.after in tried]
    looked = second_look(decision, field)
    top = looked[0]
    close = contenders(decision, looked)
    close += [
        entry.play
        for entry in looked
        if entry.play not in close
        and entry.play.after in tried
        and entry.equity >= top.equity - BENEFIT_OF_DOUBT
    ]
    deep = _search(decision, close) if len(close) > 1 else []
    searched = {entry.play: entry for entry in deep}
    anchor = searched.get(top.play, top)
    return _best_first(searched.get(e.play) or _shifted(e, top, anchor) for e in looked)


def _shifted(entry: Ranked, shallow: Ranked, deep: Ranked | Valued) -> Valued:
    """Depths differ in level, so a play keeps its distance from one that was valued at both."""
    figures = zip(entry.chances, shallow.chances, deep.chances, strict=True)
    win, win_gammon, lose_gammon = (min(1, max(0, own + (b - a))) for own, a, b in figures)
    chances = Chances(win, min(win_gammon, win), min(lose_gammon, 1 - win))
    return Valued(entry.play, entry.equity + (deep.equity - shallow.equity), False, chances)


def _best_first(valued: Iterable[Valued]) -> list[Valued]:
    return sorted(valued, key=lambda entry: -entry.equity)

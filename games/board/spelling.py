"""A play's notation in the reader's language. `rules.notation` reads both back."""

from collections.abc import Sequence

from games.rules import BAR, OFF, Position, Step, notation

BAR_AND_OFF = {"en": ("bar", "off"), "tr": ("kırık", "topla")}


def spell(
    steps: Sequence[Sequence[int]], hits: Sequence[bool], language: str, *, flipped: bool = False
) -> str:
    """`flipped` writes black's play in the numbers that white's board shows."""
    if flipped:
        steps = [[p if p in (BAR, OFF) else BAR - p for p in step] for step in steps]
    return notation.spell(steps, hits, *BAR_AND_OFF[language])


def spell_from(position: Position, steps: Sequence[Step], language: str) -> str:
    return spell(steps, notation.hits(position, steps), language)

"""The dice totals beside what fair dice would give."""

import math
from typing import NamedTuple

from games.review.models import DiceTotal

FAIR = 1 / 6
# Fair dice stay within this many standard errors 19 times in 20.
USUAL = 1.96
# The chi-squared test wants about five of each face.
FEWEST_TO_JUDGE = 30
# The top of every chart is at least this share, which leaves room over a fair bar.
LOWEST_CEILING = 0.25


class Share(NamedTuple):
    """Something that should happen one time in six."""

    seen: int
    out_of: int

    @property
    def share(self) -> float:
        return self.seen / self.out_of if self.out_of else 0

    @property
    def expected(self) -> float:
        return self.out_of * FAIR

    @property
    def margin(self) -> float:
        return USUAL * math.sqrt(FAIR * (1 - FAIR) / self.out_of) if self.out_of else 0


class Bar(NamedTuple):
    """Positions are percentages of the plot, as text so that they are never localised."""

    thrower: str
    value: Share
    x: str
    middle: str
    y: str
    height: str
    usual_top: str
    usual_bottom: str


class Group(NamedTuple):
    label: str
    middle: str
    bars: list[Bar]


class BarChart(NamedTuple):
    groups: list[Group]
    bar_width: str
    fair_y: str
    ticks: list[tuple[str, float]]


def faces_chart(totals: list[DiceTotal]) -> BarChart:
    faces = {
        str(face + 1): {total.thrower: Share(total.faces[face], total.dice) for total in totals}
        for face in range(6)
    }
    return _chart(faces)


def doubles_chart(totals: list[DiceTotal]) -> BarChart:
    return _chart({"": {total.thrower: Share(total.doubles, total.rolls) for total in totals}})


def chance_of_such_faces(faces: list[int]) -> float | None:
    """How often fair dice are at least this uneven: chi-squared with five degrees of freedom."""
    if sum(faces) < FEWEST_TO_JUDGE:
        return None
    expected = sum(faces) * FAIR
    chi2 = sum((seen - expected) ** 2 for seen in faces) / expected
    tail = math.sqrt(2 * chi2 / math.pi) * math.exp(-chi2 / 2) * (1 + chi2 / 3)
    return math.erfc(math.sqrt(chi2 / 2)) + tail


def _chart(groups: dict[str, dict[str, Share]]) -> BarChart:
    shares = [share for group in groups.values() for share in group.values()]
    highest = max(max(share.share, FAIR + share.margin) for share in shares)
    ceiling = max(LOWEST_CEILING, math.ceil(highest * 10) / 10 if highest > LOWEST_CEILING else 0)
    step = 0.05 if ceiling == LOWEST_CEILING else 0.1
    slot = 1 / len(groups)
    width = slot * 0.36

    def y(share: float) -> str:
        return _percent(1 - max(0, share) / ceiling)

    def bar(thrower: str, value: Share, left: float) -> Bar:
        across = _percent(left), _percent(left + width / 2)
        down = y(value.share), _percent(value.share / ceiling)
        return Bar(thrower, value, *across, *down, y(FAIR + value.margin), y(FAIR - value.margin))

    drawn = []
    for index, (label, group) in enumerate(groups.items()):
        middle = (index + 0.5) * slot
        lefts = zip(group.items(), (middle - width, middle), strict=True)
        drawn.append(Group(label, _percent(middle), [bar(*item, left) for item, left in lefts]))
    ticks = [(y(n * step), n * step) for n in range(round(ceiling / step) + 1)]
    return BarChart(drawn, _percent(width), y(FAIR), ticks)


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}%"

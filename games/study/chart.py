"""Where things go on the chart of a player's error rate. Both axes run from 0 to 100."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
MOST_BANDS = 4
# A very short match can have any error rate. Its dot stops at this multiple of the line's top.
HEADROOM = 2


class Chart(NamedTuple):
    """Coordinates are text, so that no language's decimal comma reaches the SVG."""

    line: str
    dots: list[tuple[str, str]]
    ticks: list[tuple[int, str]]
    first: float
    last: float


def error_rate_chart(history: Sequence[Sequence[float]]) -> Chart:
    """Of `Progress.history`, which has at least one match."""
    in_match, running = zip(*history, strict=True)
    highest = 1000 * max(*running, min(HEADROOM * max(running), max(in_match)))
    step = next((step for step in STEPS if highest <= step * MOST_BANDS), STEPS[-1])
    top = max(1, ceil(highest / step)) * step

    def y(thousandths: float) -> str:
        return f"{100 * max(0, 1 - thousandths / top):.1f}"

    across = [f"{100 * (n + 0.5) / len(history):.1f}" for n in range(len(history))]
    return Chart(
        line=" ".join(f"{x},{y(1000 * rate)}" for x, rate in zip(across, running, strict=True)),
        dots=[(x, y(1000 * rate)) for x, rate in zip(across, in_match, strict=True)],
        ticks=[(tick, y(tick)) for tick in range(0, top + 1, step)],
        first=running[0],
        last=running[-1],
    )

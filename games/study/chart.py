"""Where things go on the chart of a player's error rate. Both axes run from 0 to 100."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from games.study.models import MatchResult

STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
MOST_BANDS = 4
# A very short match can have any error rate. Its dot stops at this multiple of the line's top.
HEADROOM = 2


class Chart(NamedTuple):
    """Coordinates are text, so that no language's decimal comma reaches the SVG."""

    line: str
    dots: list[tuple[str, str]]
    ticks: list[tuple[int, str]]
    first: MatchResult
    last: MatchResult


def error_rate_chart(results: Sequence[MatchResult]) -> Chart:
    """`results` are the oldest first, and there is at least one."""
    line_top = max(result.error_rate_after for result in results)
    dots_top = min(HEADROOM * line_top, max(result.error_rate for result in results))
    highest = 1000 * max(line_top, dots_top)
    step = next((step for step in STEPS if highest <= step * MOST_BANDS), STEPS[-1])
    top = max(1, ceil(highest / step)) * step

    def y(thousandths: float) -> str:
        return f"{100 * max(0, 1 - thousandths / top):.1f}"

    placed = [(f"{100 * (n + 0.5) / len(results):.1f}", result) for n, result in enumerate(results)]
    return Chart(
        line=" ".join(f"{x},{y(1000 * result.error_rate_after)}" for x, result in placed),
        dots=[(x, y(1000 * result.error_rate)) for x, result in placed],
        ticks=[(tick, y(tick)) for tick in range(0, top + 1, step)],
        first=results[0],
        last=results[-1],
    )

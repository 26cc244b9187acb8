"""The geometry of a rating chart, in percentages, so that it fills any width."""

from math import ceil, floor
from typing import Any

STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_BANDS = 4


def rating_chart(ratings: list[float]) -> dict[str, Any] | None:
    if len(ratings) < 2:
        return None
    least, most = min(ratings), max(ratings)
    step = next((s for s in STEPS if most - least <= s * (MOST_BANDS - 1)), STEPS[-1])
    bottom = floor(least / step) * step
    top = max(ceil(most / step) * step, bottom + step)

    def height(rating: float) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    last = len(ratings) - 1
    return {
        "points": " ".join(f"{100 * n / last:.1f},{height(r)}" for n, r in enumerate(ratings)),
        "levels": [(str(level), height(level)) for level in range(bottom, top + 1, step)],
        "matches": last,
        "first": round(ratings[0]),
        "last": round(ratings[-1]),
        "best": round(most),
    }

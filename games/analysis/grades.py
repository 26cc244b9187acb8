"""Names for the size of a loss."""

from enum import StrEnum


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The equity lost from which each grade starts. Under the last, plays cannot be told apart.
FROM_LOSS = {Grade.BLUNDER: 0.08, Grade.MISTAKE: 0.04, Grade.INACCURACY: 0.02, Grade.GOOD: 0.001}


def grade(loss: float) -> Grade:
    return next((name for name, least in FROM_LOSS.items() if loss >= least), Grade.BEST)

"""What an error rate is called, and what it comes to as a PR."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# eXtreme Gammon's Performance Rating is the mean loss a decision times this.
PR_SCALE = 500


class Level(NamedTuple):
    name: "StrOrPromise"
    under: int | None  # In thousandths.


LEVELS = (
    Level(pgettext_lazy("player's level", "Grandmaster"), 5),
    Level(pgettext_lazy("player's level", "Expert"), 12),
    Level(pgettext_lazy("player's level", "Advanced"), 22),
    Level(pgettext_lazy("player's level", "Intermediate"), 35),
    Level(pgettext_lazy("player's level", "Apprentice"), 55),
    Level(pgettext_lazy("player's level", "Novice"), None),
)


def level_of(error_rate: float) -> Level:
    """By the figure as it is shown, so that the two never disagree."""
    shown = round(1000 * error_rate, 1)
    return next(level for level in LEVELS if level.under is None or shown < level.under)


def level_above(level: Level) -> Level | None:
    return LEVELS[LEVELS.index(level) - 1] if level != LEVELS[0] else None

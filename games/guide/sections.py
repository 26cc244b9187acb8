"""The guide's sections, in reading order."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Section(NamedTuple):
    name: str
    url_name: str
    label: Promise
    title: Promise
    description: Promise

    def get_absolute_url(self) -> str:
        return reverse(self.url_name)


_IN_ORDER = (
    Section(
        "basics",
        "guide",
        _("How to play"),
        _("How to play tavla"),
        _("Learn Turkish backgammon in ten minutes, on a board that you can touch."),
    ),
    Section(
        "exercises",
        "guide_exercises",
        _("Exercises"),
        _("Tavla exercises"),
        _("Small positions to play, from your first move to saving a gammon."),
    ),
    Section(
        "rules",
        "guide_rules",
        _("Rules"),
        _("The complete rules of tavla"),
        _("Moving, hitting, bearing off, scoring, stakes and the clock, exactly as played here."),
    ),
    Section(
        "questions",
        "guide_questions",
        _("Questions"),
        _("Questions about tavla"),
        _("Short answers about gammons, doubles, the dice, the clock and the bots."),
    ),
    Section(
        "glossary",
        "guide_glossary",
        _("Glossary"),
        _("Tavla glossary"),
        _("The words of the game in English and Turkish, and the names of all 21 rolls."),
    ),
)
SECTIONS = {section.name: section for section in _IN_ORDER}

"""A tournament's standings, as rows for a spreadsheet."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext, pgettext

from accounts.wallet.statement import FORMULA_STARTS
from lobby.tournaments.overview import Overview


def as_text(name: str) -> str:
    """A spreadsheet would read 007, 1e5 or 3-4 as a number or a date, and =… as a formula."""
    is_at_risk = name.startswith(FORMULA_STARTS) or name[0].isdigit()
    return f"'{name}" if is_at_risk or name.lower() in ("true", "false") else name


def standings_rows(overview: Overview) -> Iterator[list[Any]]:
    yield [
        gettext("Place"),
        gettext("Player"),
        pgettext("tournament", "Seed"),
        gettext("Wins"),
        gettext("Losses"),
        gettext("Opponents’ wins"),
        gettext("Points difference"),
        gettext("Prize"),
        gettext("Note"),
    ]
    for entry, place, record in overview.standings:
        note = "" if entry.is_in else entry.get_status_display()
        yield [place, as_text(entry.name), *(record or [""] * 5), entry.prize, note]

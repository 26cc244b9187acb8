"""The backgammon filter. It runs as SQL for a page, and on rows in memory for live updates."""

from math import inf
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_filters import Filter, FilterSet

from games.models import Seat, Table
from games.rules.match import LENGTHS
from lobby.tables.fields import SwitchField, WholeField, WordField
from lobby.tables.forms import RangesForm
from lobby.tables.rows import Row, Viewer, listed_tables

GAME = "backgammon"
ANY = ("", pgettext_lazy("filter", "Any"))
STATUSES = {
    "open": [Table.Status.OPEN],
    "playing": [Table.Status.STARTING, Table.Status.PLAYING],
}


class WordFilter(Filter):
    field_class = WordField


class WholeFilter(Filter):
    field_class = WholeField


class SwitchFilter(Filter):
    field_class = SwitchField


class Criteria(NamedTuple):
    """The filter's valid values."""

    status: str | None = None
    length: str | None = None
    opening: str | None = None
    stake_min: int | None = None
    stake_max: int | None = None
    rating_min: int | None = None
    rating_max: int | None = None
    afford: bool | None = None

    @property
    def query(self) -> str:
        given = {name: value for name, value in self._asdict().items() if value is not None}
        return urlencode({"game": GAME, **given} | ({"afford": 1} if self.afford else {}))

    @property
    def rating_bounds(self) -> tuple[float, float] | None:
        """Ratings are shown rounded, so a bound takes in all that is shown as that number."""
        if self.rating_min is None and self.rating_max is None:
            return None
        return (
            -1e9 if self.rating_min is None else self.rating_min - 0.5,
            1e9 if self.rating_max is None else self.rating_max + 0.5,
        )

    def select(self, rows: list[Row], viewer: Viewer) -> list[Row]:
        """What TableFilter would find among these rows."""
        dearest = inf if self.stake_max is None else self.stake_max
        if self.afford and viewer.player_id:
            dearest = min(dearest, viewer.balance)
        if self.stake_min or dearest < inf:
            rows = [row for row in rows if (self.stake_min or 0) <= row.stake <= dearest]
        if self.status:
            rows = [row for row in rows if row.status in STATUSES[self.status]]
        if self.length:
            rows = [row for row in rows if row.length == int(self.length)]
        if self.opening:
            rows = [row for row in rows if row.opening == self.opening]
        if bounds := self.rating_bounds:
            rows = [row for row in rows if _has_rating(row, *bounds)]
        if viewer.avoids:
            rows = [r for r in rows if not (r.is_open and r.sitters[0].player_id in viewer.avoids)]
        return rows


def _has_rating(row: Row, least: float, under: float) -> bool:
    return any(s.rating is not None and least <= s.rating < under for s in row.sitters)


class TableFilter(FilterSet):
    """A bad value is named in `errors` and left out; the others still apply."""

    game = WordFilter(label=_("Game"), choices=[(GAME, _("Backgammon"))], method="keep_all")
    status = WordFilter(
        label=_("Tables"),
        choices=[ANY, *((key, Table.Status(key).label) for key in STATUSES)],
        method="by_status",
    )
    length = WordFilter(label=_("Match length"), choices=[ANY, *((n, n) for n in LENGTHS)])
    opening = WordFilter(label=_("Opening"), choices=[ANY, *Table.Opening.choices])
    stake_min = WholeFilter("stake", "gte", label=_("Lowest stake"))
    stake_max = WholeFilter("stake", "lte", label=_("Highest stake"))
    rating_min = WholeFilter(label=_("Lowest rating"), method="by_rating")
    rating_max = WholeFilter(label=_("Highest rating"), method="by_rating")
    afford = SwitchFilter(label=_("I can afford it"), method="within_balance")

    class Meta:
        form = RangesForm

    def __init__(self, data: QueryDict, viewer: Viewer) -> None:
        self.viewer = viewer
        tables = listed_tables()
        if viewer.avoids:
            avoided = Seat.objects.filter(table=OuterRef("pk"), player__in=viewer.avoids)
            tables = tables.exclude(Exists(avoided), status=Table.Status.OPEN)
        super().__init__(data, tables)

    @property
    def criteria(self) -> Criteria:
        self.is_valid()
        values = map(self.form.cleaned_data.get, Criteria._fields)
        return Criteria._make(None if value == "" else value for value in values)

    def keep_all(self, tables: QuerySet[Table], name: str, game: str) -> QuerySet[Table]:
        """Every table is a backgammon table."""
        return tables

    def by_status(self, tables: QuerySet[Table], name: str, status: str) -> QuerySet[Table]:
        return tables.filter(status__in=STATUSES[status])

    def by_rating(self, tables: QuerySet[Table], name: str, bound: int) -> QuerySet[Table]:
        """One and the same player must be within both bounds."""
        least, under = self.criteria.rating_bounds or (0, 0)
        seats = Seat.objects.filter(player__rating__gte=least, player__rating__lt=under)
        return tables.filter(Exists(seats.filter(table=OuterRef("pk"))))

    def within_balance(self, tables: QuerySet[Table], name: str, on: bool) -> QuerySet[Table]:
        return tables.filter(stake__lte=self.viewer.balance) if self.viewer.player_id else tables

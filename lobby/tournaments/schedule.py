"""What the time of day brings about: starts, expiries and the next of each series."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q

from games.models import SiteStatus
from lobby.tournaments import endings, services
from lobby.tournaments.locking import locked
from lobby.tournaments.models import Format, Series, Tournament

OPEN = Tournament.Status.OPEN
# Entries must not wait for ever for an organiser who has lost interest.
WAITS_FOR_ORGANISER = timedelta(days=7)


def start_due(now: datetime) -> None:
    """A start that falls during maintenance waits for its end."""
    forgotten = Q(starts_at=None, created_at__lte=now - WAITS_FOR_ORGANISER)
    due = Tournament.objects.filter(Q(starts_at__lte=now) | forgotten, status=OPEN)
    for tournament_id in list(due.values_list("pk", flat=True)):
        if SiteStatus.current().tables_stopped:
            return
        with locked(tournament_id) as tournament:
            if tournament.status == OPEN and tournament.starts_at:
                services.begin(tournament)
            elif tournament.status == OPEN:
                endings.cancel(tournament, Tournament.Cancellation.EXPIRED)


def continue_series(now: datetime) -> None:
    waiting = Series.objects.filter(is_active=True).exclude(tournaments__status=OPEN)
    for series_id in list(waiting.values_list("pk", flat=True)):
        open_next(series_id, now)


@transaction.atomic
def open_next(series_id: int, now: datetime) -> None:
    """Starts that were missed, called off or taken early are not made up for."""
    series = Series.objects.select_for_update(no_key=True).get(pk=series_id)
    if not series.is_active or series.tournaments.filter(status=OPEN).exists():
        return
    after = max(now, series.tournaments.aggregate(last=Max("starts_at"))["last"] or now)
    repeats = max(0, (after - series.first_start) // series.interval + 1)
    series.tournaments.create(
        starts_at=series.first_start + repeats * series.interval,
        **{field.name: getattr(series, field.name) for field in Format._meta.fields},
        **services.settled_terms(),
    )

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from lobby.tournaments.models import Tournament
from lobby.tournaments.refusals import refusal


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """A transaction that holds the tournament's row."""
    with transaction.atomic():
        rows = Tournament.objects.select_for_update(no_key=True)
        if not tournament_id.isalnum() or not (found := rows.filter(pk=tournament_id).first()):
            raise refusal("not_found")
        yield found


def changed(tournament: Tournament, **columns: object) -> None:
    """Call this under the lock for each change. Pages and pairing go by the version."""
    columns["version"] = tournament.version + 1
    vars(tournament).update(columns)
    Tournament.objects.filter(pk=tournament.pk).update(**columns)

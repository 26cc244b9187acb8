"""Matches that have just ended."""

from django.db.models import QuerySet

from games.models import Table

LATEST_MATCHES = 5


def latest_matches() -> QuerySet[Table]:
    """Public matches that were played out, so that a quiet lobby has something to show."""
    played = Table.objects.filter(end=Table.End.SCORE, is_private=False).defer("state", "secret")
    return played.order_by("-finished_at").prefetch_related("seats__player")[:LATEST_MATCHES]

"""Delete tables whose match never started, once nobody is likely to follow their links."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet

from accounts.wallet.models import Transfer
from games.models import Table

# Each batch is one short transaction, so that no live table waits long for SQLite's lock.
BATCH = 50


def prune_tables(now: datetime) -> None:
    before = now - timedelta(days=settings.TAVLA_CLOSED_TABLE_DAYS)
    ids = list(_unneeded(before).values_list("pk", flat=True))
    for first in range(0, len(ids), BATCH):
        Table.objects.filter(pk__in=ids[first : first + BATCH]).delete()


def _unneeded(before: datetime) -> QuerySet[Table]:
    tables = Table.objects.filter(status=Table.Status.CLOSED, finished_at__lt=before)
    # A statement links to the table of each stake, and a match to its rematch.
    tables = tables.exclude(Exists(Transfer.objects.filter(table_id=OuterRef("pk"))))
    tables = tables.exclude(pk__in=tables.filter(state__rematch_of__regex=".").values("pk"))
    for relation in Table._meta.get_fields(include_hidden=True):
        # Seats, events and chat go with their table. A tournament or a report keeps it.
        if isinstance(relation, ManyToOneRel) and relation.related_model._meta.app_label != "games":
            rows = relation.related_model._base_manager
            tables = tables.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return tables

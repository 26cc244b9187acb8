"""Give release 1.0's tables the terms that settings stood for, and its uncounted dice a job."""

from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone


def fill(apps: Any, editor: Any) -> None:
    tables, seats, jobs = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("games.Table", "games.Seat", "accounts.OutboxJob")
    )
    bot = Exists(seats.filter(table=OuterRef("pk"), player=None))
    tables.update(
        turn_seconds=settings.TAVLA_TURN_SECONDS, extension_seconds=settings.TAVLA_EXTENSION_SECONDS
    )
    tables.filter(Q(bot) | Q(is_private=True)).update(may_rate=False)
    first = seats.filter(table=OuterRef("pk")).order_by("pk").values("player")[:1]
    tables.update(host=Subquery(first))
    seats.filter(table__in=tables.filter(bot, stake=0)).exclude(player=None).update(kind="bot")
    ended = tables.filter(pk=OuterRef("table")).values("finished_at")
    seats.filter(is_active=False).update(finished_at=Subquery(ended))
    uncounted = tables.filter(status="finished", dice_counted=False).values_list("pk", flat=True)
    job = {"handler": "games.review.handlers.count_dice", "due_at": timezone.now()}
    jobs.bulk_create(jobs.model(payload={"table_id": pk}, **job) for pk in uncounted)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_company_and_outbox"),
        ("games", "0002_terms_seats_and_outages"),
    ]
    operations = [migrations.RunPython(fill)]

"""Have the worker add the matches that were analysed before there was progress to keep."""

from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def queue_earlier_analyses(apps: Any, schema_editor: Any) -> None:
    database, job = schema_editor.connection.alias, apps.get_model("accounts", "OutboxJob")
    analyses = apps.get_model("review", "Analysis").objects.using(database)
    done = analyses.filter(turns_done=F("turns_total"), turns_total__gt=0)
    job.objects.using(database).bulk_create(
        job(
            handler="games.study.handlers.record_analysed_match",
            payload={"table_id": table_id},
            due_at=timezone.now(),
        )
        for table_id in done.order_by("table__finished_at").values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("study", "0001_initial"), ("review", "0001_initial")]

    operations = [migrations.RunPython(queue_earlier_analyses, migrations.RunPython.noop)]

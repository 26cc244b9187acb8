"""Regular work that keeps the installation itself in order."""

from datetime import UTC, datetime, timedelta

from celery import shared_task
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import OutboxJob
from accounts.privacy.batches import delete_in_batches
from accounts.queueing import try_to_queue
from config.server.metrics import QUEUE_PREFIX
from config.server.worker import THREADS
from games.models import Heartbeat
from games.pruning import prune_tables

FAILED_JOBS_KEPT = timedelta(days=30)


@shared_task(name="config.clear_sessions")
def clear_sessions() -> None:
    delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))


@shared_task(name="config.prune")
def prune() -> None:
    now = timezone.now()
    prune_tables(now)
    OutboxJob.objects.filter(due_at=None, created_at__lt=now - FAILED_JOBS_KEPT).delete()


@shared_task(name="config.probe_queues")
def probe_queues() -> None:
    """A backlog waits inside a worker, where the broker cannot count it. A probe can time it."""
    for queue in THREADS:
        try_to_queue("config.probe", queue, timezone.now().timestamp(), queue=queue, expires=600)


@shared_task(name="config.probe")
def probe(queue: str, queued_at: float) -> None:
    at = datetime.fromtimestamp(queued_at, UTC)
    Heartbeat.objects.update_or_create(name=QUEUE_PREFIX + queue, defaults={"at": at})

"""What must follow a commit: a row written with it, which Celery drains at least once.

An app's `handlers` module says what follows each topic. A row stores its handler's name and
arguments, so the function may move freely, but changing either of those takes a migration.
"""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.utils import timezone

from accounts.messaging.priority import low_priority
from accounts.messaging.queueing import DELIVERY_QUEUE, TABLES_QUEUE, try_to_queue
from accounts.models import OutboxJob

logger = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., None])

# A job that no worker has begun by then is queued again.
LOST_AFTER = timedelta(seconds=4)
LONGEST_WAIT_SECONDS = 3600
MOST_ATTEMPTS = 30
JOBS_A_SWEEP = 100
# Shorter than a page's, since a job that pauses holds a thread that clocks need.
GRACE_SECONDS = 0.005


class TryAgain(Exception):
    """From a handler: another service is away. It is logged as a line, not as a crash."""

    def __init__(self, cause: str, *, not_before: datetime | None = None) -> None:
        super().__init__(cause)
        self.not_before = not_before


class Handler(NamedTuple):
    function: Callable[..., None]
    topic: str
    queue: str
    atomic: bool
    retry_seconds: float


HANDLERS: dict[str, Handler] = {}


def handler(
    name: str, *, on: str, queue: str = TABLES_QUEUE, atomic: bool = False, retry_seconds: float = 5
) -> Callable[[F], F]:
    """Have a function called with the payload of the topic `on`. It can run twice.

    An `atomic` one runs in the transaction that deletes its job, so its writes happen once.
    One that raises, or is not done in `retry_seconds`, is tried again at doubling intervals.
    """

    def register(function: F) -> F:
        if name in HANDLERS:
            raise ImproperlyConfigured(f"two outbox handlers are named {name}")
        HANDLERS[name] = Handler(function, on, queue, atomic, retry_seconds)
        return function

    return register


def add(topic: str, **payload: Any) -> None:
    """Call this in the transaction that makes it true."""
    due_at = timezone.now() + LOST_AFTER
    jobs = OutboxJob.objects.bulk_create(
        OutboxJob(handler=name, payload=payload, due_at=due_at)
        for name, entry in HANDLERS.items()
        if topic == entry.topic
    )
    for job in jobs:
        transaction.on_commit(partial(_queue, job))


def run(job_id: int, attempts: int) -> None:
    """Of two runs for one attempt, only the first does anything."""
    if (job := OutboxJob.objects.filter(pk=job_id, attempts=attempts).first()) is None:
        return
    entry = HANDLERS[job.handler]
    # A delivery mostly waits for another server, and so holds nobody up.
    with nullcontext() if entry.queue == DELIVERY_QUEUE else low_priority(GRACE_SECONDS):
        _attempt(job, entry)


def _attempt(job: OutboxJob, entry: Handler) -> None:
    rows, attempts = OutboxJob.objects.filter(pk=job.pk), job.attempts
    wait = timedelta(seconds=min(entry.retry_seconds * 2**attempts, LONGEST_WAIT_SECONDS))
    due_at = timezone.now() + wait if attempts + 1 < MOST_ATTEMPTS else None
    with transaction.atomic():  # On SQLite, only a transaction queues behind the tables' actions.
        if not rows.filter(attempts=attempts).update(attempts=attempts + 1, due_at=due_at):
            return
    if entry.atomic:
        with transaction.atomic():
            if rows.delete()[0]:
                entry.function(**job.payload)
    else:
        try:
            entry.function(**job.payload)
        except TryAgain as cause:
            logger.warning("%s will be tried again: %s", job.handler, cause)
            if cause.not_before:
                rows.filter(due_at__lt=cause.not_before).update(due_at=cause.not_before)
        else:
            rows.delete()


def queue_overdue(now: datetime) -> None:
    jobs = list(OutboxJob.objects.filter(due_at__lte=now).order_by("due_at")[:JOBS_A_SWEEP])
    if jobs:
        # Put off, so that a slow queue's jobs do not keep the others from their turn.
        overdue = OutboxJob.objects.filter(pk__in=[job.pk for job in jobs], due_at__lte=now)
        overdue.update(due_at=now + LOST_AFTER)
    for job in jobs:
        _queue(job)


def drain(only: Callable[..., None] | None = None) -> None:
    """Run the jobs that no worker has begun, and those that they add, in this thread."""
    names = [name for name, entry in HANDLERS.items() if only in (None, entry.function)]
    jobs = OutboxJob.objects.filter(attempts=0, handler__in=names)
    while job := jobs.order_by("pk").first():
        run(job.pk, job.attempts)


def _queue(job: OutboxJob) -> None:
    queue = HANDLERS[job.handler].queue if job.handler in HANDLERS else TABLES_QUEUE
    try_to_queue("outbox.run", job.pk, job.attempts, queue=queue, expires=30)

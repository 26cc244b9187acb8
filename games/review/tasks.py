"""Work that can wait. It has a queue of its own, so that no table waits for it."""

from celery import shared_task
from django.utils import timezone

from games.review import analysing, dice_totals


@shared_task(name="review.analyse")
def analyse(table_id: str, start: int) -> None:
    analysing.analyse_chunk(table_id, start)


@shared_task(name="review.resume_analyses")
def resume_analyses() -> None:
    analysing.resume_overdue(timezone.now())


@shared_task(name="review.count_dice")
def count_dice() -> None:
    if dice_totals.count_batch():
        count_dice.delay()

from celery import shared_task
from django.utils import timezone

from accounts.guests.services import erase_unseen


@shared_task(name="guests.erase_unseen")
def erase_unseen_guests() -> None:
    erase_unseen(timezone.now())

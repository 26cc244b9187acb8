from celery import shared_task
from django.utils import timezone

from accounts.calls.models import Call
from accounts.calls.services import end_each


@shared_task(name="calls.end_expired")
def end_expired() -> None:
    end_each(Call.objects.filter(expires_at__lte=timezone.now()))

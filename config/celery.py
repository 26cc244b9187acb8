import os
from typing import Any

from celery import Celery
from kombu.exceptions import OperationalError

from config.cluster.breaker import Breaker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_breaker = Breaker(OperationalError)


class ImpatientCelery(Celery):
    """Players' commands queue tasks, and must not each wait for a broker that has gone silent."""

    def send_task(self, *args: Any, **kwargs: Any) -> Any:
        with _breaker.guard():
            return super().send_task(*args, **kwargs)


app = ImpatientCelery("tavla")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current app" is per thread; tasks are queued from many.
app.set_default()

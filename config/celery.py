import os
from datetime import UTC, datetime
from typing import Any

from celery import Celery, Task
from celery.exceptions import Ignore
from kombu.exceptions import OperationalError

from config.cluster.breaker import CircuitBreaker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_breaker = CircuitBreaker(OperationalError)


class CircuitBreakerCelery(Celery):
    """Players' commands queue tasks, and must not each wait for a broker that has gone silent."""

    def send_task(self, *args: Any, **kwargs: Any) -> Any:
        with _breaker.guard():
            return super().send_task(*args, **kwargs)


class ExpiringTask(Task):
    """Celery checks `expires` when a task joins the pool's backlog, but not when it leaves it."""

    def before_start(self, *details: Any) -> None:
        expires = self.request.expires
        if expires and datetime.fromisoformat(expires) < datetime.now(UTC):
            raise Ignore


app = CircuitBreakerCelery("tavla", task_cls=ExpiringTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current app" is per thread; tasks are queued from many.
app.set_default()

"""/healthz: whether the database and the broker answer, and how long ago the last sweep ran."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from redis import Redis, RedisError

from games.models import Heartbeat
from games.table.heartbeat import SWEEP


def health_middleware(get_response: Callable) -> Callable:
    """Not a view, since probes come by bare address and plain HTTP, which the site turns away."""

    def answer(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        report = check_health()
        status = 200 if report["ok"] else 503
        return JsonResponse(report, status=status, headers={"Cache-Control": "no-store"})

    return answer


def check_health() -> dict[str, Any]:
    try:
        database, age = True, _sweep_age_seconds()
    except DatabaseError:
        database, age = False, None
    broker = _broker_answers()
    # A sweep in the future means that the clock was set back, and none has run since.
    sweeping = age is not None and abs(age) <= settings.TAVLA_OUTAGE_SECONDS
    return {
        "ok": database and broker and sweeping,
        "database": database,
        "broker": broker,
        "sweep_age_seconds": age,
    }


def _sweep_age_seconds() -> float | None:
    sweep = Heartbeat.objects.filter(name=SWEEP).first()
    return round((timezone.now() - sweep.at).total_seconds(), 1) if sweep else None


def _broker_answers() -> bool:
    if not settings.REDIS_URL:
        return True  # It is this process's own memory, and the sweep shows that it works.
    try:
        with Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            return bool(client.ping())
    except RedisError:
        return False

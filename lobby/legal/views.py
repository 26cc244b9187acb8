from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

DAY_SECONDS = 24 * 3600


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    days = {
        "session": ceil(settings.SESSION_COOKIE_AGE / DAY_SECONDS),
        "guest": ceil(settings.TAVLA_GUEST_SECONDS / DAY_SECONDS),
        "closed_table": settings.TAVLA_CLOSED_TABLE_DAYS,
        "retention": settings.TAVLA_RETENTION_DAYS,
    }
    return _page(request, "privacy", days=days)


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    return _page(request, "terms")


@require_safe
def contact(request: HttpRequest) -> HttpResponse:
    return _page(request, "contact")


def _page(request: HttpRequest, name: str, **context: object) -> HttpResponse:
    context |= {"page": name, "operator": settings.OPERATOR}
    return render(request, f"lobby/legal/{name}.html", context)

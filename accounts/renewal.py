"""Each day's first visit renews a session.

The cookie is a guest's only key, and a daily match, with its pushes, outlasts any fixed term.
"""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player

SEEN_ON = "seen_on"


class RenewalMiddleware(MiddlewareMixin):
    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        user, now = request.user, timezone.now()
        today = now.date().isoformat()
        if not user.is_authenticated or request.session.get(SEEN_ON) == today:
            return response
        if user.is_guest:
            request.session.set_expiry(settings.TAVLA_GUEST_SECONDS)
            Player.objects.filter(pk=user.pk).update(last_seen_at=now)
        elif user.last_login and user.last_login.date() == now.date():
            return response
        request.session[SEEN_ON] = today
        return response

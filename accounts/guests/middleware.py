from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player

SEEN_ON = "guest_seen_on"
# allauth's pages, by the start of their names.
ENTRANCE = ("account_", "mfa_")
OPEN_TO_GUESTS = ("account_logout", "account_data")


class GuestMiddleware(MiddlewareMixin):
    def process_view(self, request: Any, *view: Any) -> None:
        """To allauth a guest is a visitor: they may sign up or in, and have no password to change.

        Its pages find them in `request.guest`.
        """
        name = request.resolver_match.url_name or ""
        if name.startswith(ENTRANCE) and name not in OPEN_TO_GUESTS and _is_guest(request):
            request.guest, request.user = request.user, AnonymousUser()

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        """The cookie is a guest's only key, so it is renewed for as long as they are kept."""
        if _is_guest(request):
            now = timezone.now()
            if request.session.get(SEEN_ON) != (today := now.date().isoformat()):
                request.session[SEEN_ON] = today
                request.session.set_expiry(settings.TAVLA_GUEST_SECONDS)
                Player.objects.filter(pk=request.user.pk).update(last_seen_at=now)
        return response


def _is_guest(request: Any) -> bool:
    return getattr(request.user, "is_guest", False)

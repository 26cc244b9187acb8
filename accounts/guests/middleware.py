from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.deprecation import MiddlewareMixin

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


def _is_guest(request: Any) -> bool:
    return getattr(request.user, "is_guest", False)

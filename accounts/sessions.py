"""A socket outlives the request that checked its session, so it is told when that session ends."""

from functools import partial
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.live.broadcast import broadcast, player_group
from accounts.models import Player


def close_sockets(player_id: int, *, only: str | None = None, renewed: str | None = None) -> None:
    """Close all of a player's sockets, or `only` one session's.

    A `renewed` session goes on under a new key, so its sockets are told to connect again.
    """
    message = {"type": "session.ended", "session_key": only, "renewed": renewed}
    transaction.on_commit(partial(broadcast, player_group(player_id), message))


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user and request.session.session_key:
        close_sockets(user.pk, only=request.session.session_key)


@receiver(password_changed)
def _password_changed(request: HttpRequest, user: Player, **_: Any) -> None:
    close_sockets(user.pk, renewed=request.COOKIES.get(settings.SESSION_COOKIE_NAME))


@receiver(password_reset)
def _password_reset(user: Player, **_: Any) -> None:
    close_sockets(user.pk)

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.sessions import close_sockets
from accounts.tokens.models import Token

# So that a client which polls does not write a row each time.
LAST_USE_STEP = timedelta(minutes=1)


@transaction.atomic
def create_token(*, player_id: int, name: str) -> str:
    """Returns the token itself, which is stored nowhere."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    if player.is_guest or not player.is_active:
        raise Refusal("may_not_play", _("A guest or a banned account cannot have a token."))
    if player.tokens.count() >= settings.TAVLA_TOKENS:
        message = _("An account can have %(limit)s tokens. Revoke one first.")
        raise Refusal("too_many_tokens", message, limit=settings.TAVLA_TOKENS)
    secret = f"tavla_{secrets.token_urlsafe(32)}"
    Token.objects.create(player=player, name=name, digest=_digest(secret))
    return secret


def authenticate(secret: str) -> Token | None:
    tokens = Token.objects.filter(digest=_digest(secret), player__is_active=True)
    token, now = tokens.select_related("player").first(), timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > LAST_USE_STEP):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


@transaction.atomic
def revoke(tokens: QuerySet[Token]) -> None:
    for token in tokens:
        close_sockets(token.player_id, only=token.session_key)
    tokens.delete()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.strip().encode()).hexdigest()

"""Limits on what a client sends: size, nesting and rate."""

import json
import time
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.refusal import Refusal

# A play, the longest message, is one object, one list and four steps.
MAX_DEPTH = 3


def malformed() -> Refusal:
    return Refusal("malformed", _("That message could not be read."))


def decode(text: str | None) -> dict[str, Any]:
    if text is None:
        raise malformed()
    if len(text.encode(errors="replace")) > settings.TAVLA_MESSAGE_BYTES:
        raise Refusal(
            "too_large",
            _("That message is longer than %(limit)s bytes."),
            limit=settings.TAVLA_MESSAGE_BYTES,
        )
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise malformed() from None
    if not isinstance(message, dict) or _is_deeper(message, MAX_DEPTH):
        raise malformed()
    return message


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in items)


class Allowance:
    """A token bucket. Refused messages spend from it too, so a flood runs it into debt."""

    def __init__(self) -> None:
        self._tokens = float(settings.TAVLA_MESSAGE_BURST)
        self._at = time.monotonic()

    def spend(self, tokens: int = 1) -> None:
        now = time.monotonic()
        earned = (now - self._at) * settings.TAVLA_MESSAGES_PER_SECOND
        self._tokens = min(settings.TAVLA_MESSAGE_BURST, self._tokens + earned) - tokens
        self._at = now
        if self._tokens < 0:
            raise Refusal("too_fast", _("Too many messages. Slow down a little."))

    @property
    def is_flooded(self) -> bool:
        return self._tokens < -settings.TAVLA_MESSAGE_BURST

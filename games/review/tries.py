"""Judge a "try again". The engine may think inside the request, so tries are rationed."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.live.rate_limits import REMEMBERED_SENDERS, TokenBucket
from accounts.refusal import Refusal
from games.analysis import Alternative, TurnAnalysis, judge_attempt
from games.log import ReplayedTurn
from games.rules import Step

LONGEST_WAIT_SECONDS = 2

# One at a time, so that however many ask, the tables keep the other cores.
_thinking = threading.Lock()


@lru_cache(maxsize=REMEMBERED_SENDERS)
def tries_of(address: str) -> TokenBucket:
    return TokenBucket(settings.TAVLA_TRIES_A_MINUTE / 60, settings.TAVLA_TRIES_A_MINUTE)


def judge_try(
    turn: ReplayedTurn, analysis: TurnAnalysis, steps: Sequence[Step], *, address: str
) -> Alternative:
    """Raises Refusal."""
    if tries_of(address).spend():
        message = _("Too many requests come from your network. Please wait a moment.")
        raise Refusal("too_fast", message)
    if not _thinking.acquire(timeout=LONGEST_WAIT_SECONDS):
        raise Refusal("try_again", _("The site is busy. Please try again."))
    try:
        return judge_attempt(turn, analysis, steps)
    finally:
        _thinking.release()

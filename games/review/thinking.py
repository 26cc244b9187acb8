"""Let the engine think inside a web request."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from accounts.refusal import Refusal

LONGEST_WAIT_SECONDS = 2

_engine = threading.Lock()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """However many ask, they share one core and the tables keep the rest. Raises Refusal."""
    if not _engine.acquire(timeout=LONGEST_WAIT_SECONDS):
        raise Refusal("try_again", _("The site is busy. Please try again."))
    try:
        yield
    finally:
        _engine.release()

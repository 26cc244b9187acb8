"""Whole numbers as people type them. The settings use this, so it needs no Django."""

import re

_WHOLE = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(?:[.,_\s][0-9]{3}){1,5}")


def read_whole(text: str) -> int | None:
    """None for anything else, and for more digits than a database column holds.

    >>> [read_whole(text) for text in ("1000", "1.000", " 1,000 ", "1 000", "1.5", "-1")]
    [1000, 1000, 1000, 1000, None, None]
    """
    return int(re.sub(r"\D", "", text)) if _WHOLE.fullmatch(text.strip()) else None

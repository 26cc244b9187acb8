"""Templates rendered once for each shape, then filled in cheaply for each push."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

# Escaped text can never hold a comment, so no player's words can pass for a slot.
_SLOT = re.compile(r"<!--(\w+)-->")
_LINE_BREAK = re.compile(r"(?<=>)\s*\n\s*(?=<)|(\s*\n\s*)")


class _Slots:
    def __getitem__(self, name: str) -> SafeString:
        return SafeString(f"<!--{name}-->")


class Partial:
    def __init__(self, html: str) -> None:
        tight = _LINE_BREAK.sub(lambda gap: " " if gap[1] else "", html.strip())
        self._pieces = _SLOT.split(tight)

    def fill(self, **slots: object) -> SafeString:
        """Put values where the template says `{{ slot.NAME }}`, escaping what is not safe."""
        pieces = self._pieces.copy()
        for index in range(1, len(pieces), 2):
            value = slots[pieces[index]]
            pieces[index] = value if isinstance(value, SafeString) else escape(str(value))
        return SafeString("".join(pieces))


@lru_cache(maxsize=8192)
def partial(template: str, language: str, /, **shape: Any) -> Partial:
    """`shape` is what the template branches on. It is the cache key, so keep its values few."""
    with translation.override(language):
        return Partial(render_to_string(template, {**shape, "slot": _Slots()}))

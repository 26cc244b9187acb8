"""The one way that services say no."""

import json
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """`reason` is a fixed name for programs; `text` is for people, in the active language."""

    def __init__(self, reason: str, message: "StrOrPromise", **details: int | str) -> None:
        super().__init__(reason)
        self.reason = reason
        self._message = message
        self._details = details

    @property
    def text(self) -> str:
        details = {
            name: number_format(value, force_grouping=True) if isinstance(value, int) else value
            for name, value in self._details.items()
        }
        return str(self._message) % details

    def as_json(self) -> dict[str, str]:
        return {"reason": self.reason, "message": self.text}

    def early_answer(self, path: str) -> tuple[bytes, bytes]:
        """A content type and a body, for a request that is refused before Django sees it."""
        if path.startswith("/api/"):
            return b"application/json", json.dumps(self.as_json()).encode()
        return b"text/plain; charset=utf-8", self.in_each_language()

    def in_each_language(self) -> bytes:
        """A plain-text body, for answers given before the reader's language is known."""
        lines = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                lines.append(f"{self.text}\n")
        return "".join(dict.fromkeys(lines)).encode()

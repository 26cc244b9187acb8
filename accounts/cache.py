"""The cache that allauth counts attempts in."""

from typing import Any
from uuid import uuid4

from django.core.cache.backends import db
from django.db import OperationalError


class DatabaseCache(db.DatabaseCache):
    def add(self, key: str, *args: Any, **kwargs: Any) -> bool:
        """Django reports a failed write, as on a full disk, like a key that is already there.

        allauth would take that for a held lock, and tell the player "too many attempts".
        """
        if super().add(key, *args, **kwargs):
            return True
        if self.has_key(key) or super().add(f"probe:{uuid4()}", True, timeout=1):
            return False
        raise OperationalError("The database cannot be written to. Is its disk full?")

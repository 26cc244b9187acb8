"""Finding a player by the start of their name, in any letter case and on any keyboard."""

import re
from itertools import product

from django.db import connection
from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from accounts.models import Player
from accounts.names import LONGEST, name_key

# A keyboard without Turkish letters types "ayse" for Ayşe.
SPELLINGS = {"a": "aâ", "c": "cç", "g": "gğ", "i": "iî", "o": "oö", "s": "sş", "u": "uüû"}
# Each spelling of this many letters is looked up in the index; a pattern checks the rest.
INDEXED_LETTERS = 3


def search(text: str) -> QuerySet[Player]:
    """Shortest first, so that a whole name is at the top."""
    key = name_key(text).removeprefix("@")
    if len(key) > LONGEST or not re.fullmatch(r"[\w.-]+", key):
        return Player.objects.none()
    letters = [SPELLINGS.get(letter, letter) for letter in key]
    starts = Q()
    for spelling in product(*letters[:INDEXED_LETTERS]):
        starts |= _starts_with("".join(spelling))
    players = Player.objects.filter(starts, is_active=True, is_guest=False, deleted_at=None)
    if len(key) > INDEXED_LETTERS:
        pattern = "".join(f"[{re.escape(spellings)}]" for spellings in letters)
        players = players.filter(name_key__regex=f"^{pattern}")
    return players.order_by(Length("name_key"), "name_key")


def _starts_with(start: str) -> Q:
    # SQLite uses no index for LIKE, and PostgreSQL's collations do not sort by code point.
    if connection.vendor == "sqlite":
        return Q(name_key__gte=start, name_key__lt=f"{start}\U0010ffff")
    return Q(name_key__startswith=start)

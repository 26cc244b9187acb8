"""Players' names: what one may hold, when two are the same, and which are reserved."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

SHORTEST, LONGEST = 2, 30

# One alphabet, so that a Cyrillic or Greek letter cannot stand in for a Latin one.
_LETTERS = "A-Za-zÇĞİÖŞÜÂÎÛçğıöşüâîû"
_NOT_ALLOWED = re.compile(f"[^{_LETTERS}0-9._-]")
_LOOK_ALIKES = str.maketrans("01l3457", "oiieast", "._-")

_TITLES = (
    "bot admin administrator moderator mod staff support system official root deleted "
    "yönetici yönetim yetkili görevli personel destek sistem resmi silinmiş botu"
)
_QUALIFIERS = (
    "tavla the site team player super beginner casual strong master "
    "ekip ekibi oyuncu acemi amatör orta güçlü usta"
)


def name_key(name: str) -> str:
    """What makes two spellings one account.

    A keyboard may capitalise i as I or as İ, so all four are one letter here.
    """
    lower = unicodedata.normalize("NFKC", name).strip().lower()
    return lower.replace("i\u0307", "i").replace("ı", "i")


def skeleton(name: str) -> str:
    """How a name looks at a glance: no accents or punctuation, and digits read as letters."""
    plain = unicodedata.normalize("NFD", name_key(name)).encode("ascii", "ignore").decode()
    return plain.translate(_LOOK_ALIKES)


def validate_name(name: str) -> None:
    name = unicodedata.normalize("NFKC", name)
    if not SHORTEST <= len(name) <= LONGEST:
        problem = gettext("A name has from %(least)s to %(most)s characters.")
        raise ValidationError(problem % {"least": SHORTEST, "most": LONGEST})
    if " " in name:
        raise ValidationError(gettext("A name cannot hold a space. Try _ or - instead."))
    if found := _NOT_ALLOWED.search(name):
        problem = gettext("A name cannot hold “%(character)s”. Use letters, digits, _ - or a dot.")
        raise ValidationError(problem % {"character": found[0]})
    if not name[0].isalnum():
        raise ValidationError(gettext("A name starts with a letter or a digit."))


def _any_of(words: str) -> str:
    return "|".join(skeleton(word) for word in words.split())


_FILLER = f"(?:{_any_of(_TITLES)}|{_any_of(_QUALIFIERS)})*"
_RESERVED = re.compile(f"{_FILLER}(?:{_any_of(_TITLES)}){_FILLER}")


def is_reserved(name: str) -> bool:
    """Whole words count, so Talbot is free where MasterBot, b0t_7 and a.d.m.i.n are not."""
    spaced = "".join(
        f" {letter}" if before.islower() and letter.isupper() else letter
        for before, letter in zip(f" {name}", name, strict=False)
    )
    words = [name, *re.split(r"[._-]", name), *re.split(r"[ ._-]", spaced)]
    words += [word.strip("0123456789._-") for word in words]
    return any(_RESERVED.fullmatch(skeleton(word)) for word in words)


def without_bot(name: str) -> str:
    """A program's name as the rules for people judge it. MasterBot stays the site's own."""
    rest = re.sub("(?i)botu?", "", name).strip("._-")
    is_own = len(rest) >= SHORTEST and not re.fullmatch(_FILLER, skeleton(rest.strip("0123456789")))
    return rest if is_own else name

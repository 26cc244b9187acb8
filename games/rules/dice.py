"""Dice that anyone can recompute once the table's secret is published."""

import hashlib
import hmac
import re
from collections.abc import Sequence

SECRET_BYTES = 32
BOT_SEED = "0" * 32

_SEED = re.compile(r"[0-9a-f]{32}")


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def is_seed(text: str) -> bool:
    return _SEED.fullmatch(text) is not None


def die(secret: bytes, seeds: Sequence[str], number: int) -> int:
    """Die `number` of the match, counted from 0 with opening dice and ties included."""
    digest = hmac.digest(secret, f"{seeds[0]}:{seeds[1]}:{number}".encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % 6

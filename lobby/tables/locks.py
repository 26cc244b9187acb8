"""Turns for requests that look for a table and open one if they find none."""

import zlib

from django.db import connection


def take_turns(name: str) -> None:
    """Wait for other transactions that gave this name. Call it before locking any row.

    SQLite's transactions already take turns.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])

"""How long a transaction waits for SQLite's write lock, with Django's backend and with ours."""

import argparse
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import django
from django.conf import settings
from django.db import connections, transaction

from config import databases

ENGINES = {"stock": "django.db.backends.sqlite3", "ours": "config.server.sqlite"}
# As many as write in an embedded site: two for sockets, four for clocks, two for bots.
THREADS = 8
# About what a command holds the lock for.
HOLD_SECONDS = 0.002
ROUNDS = 5


def write(alias, seconds, per_second):
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(random.expovariate(per_second / THREADS))
        asked = time.monotonic()
        with transaction.atomic(alias), connections[alias].cursor() as cursor:
            waits.append(time.monotonic() - asked)
            cursor.execute("INSERT INTO event VALUES (1)")
            time.sleep(HOLD_SECONDS)
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--per-second", type=int, default=200, help="transactions offered")
    parser.add_argument("--seconds", type=int, default=10, help="for each backend")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(THREADS) as threads:
        shared = databases.sqlite(Path(folder))
        aliases = {alias: shared | {"ENGINE": engine} for alias, engine in ENGINES.items()}
        settings.configure(DATABASES={"default": shared, **aliases})
        django.setup()
        connections["default"].cursor().execute("CREATE TABLE event (number)")
        waits = {alias: [] for alias in ENGINES}
        for alias in [*ENGINES] * ROUNDS:
            job = alias, arguments.seconds / ROUNDS, arguments.per_second
            for writer in [threads.submit(write, *job) for _ in range(THREADS)]:
                waits[alias] += writer.result()
    print(json.dumps({alias: summary(sorted(seconds)) for alias, seconds in waits.items()}))


def summary(waits):
    shares = {"p50_ms": 0.5, "p99_ms": 0.99, "max_ms": 1}
    at = {name: waits[int(share * (len(waits) - 1))] for name, share in shares.items()}
    return {"transactions": len(waits)} | {name: round(s * 1000, 1) for name, s in at.items()}


if __name__ == "__main__":
    main()

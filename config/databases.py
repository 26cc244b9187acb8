"""How each shape connects to its database."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.sqlite",
        "NAME": folder / "tavla.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue for the lock at BEGIN instead of failing halfway.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgres(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or postgresql://.")
    database = environ.Env.db_url_config(url)
    options = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        # A machine that vanishes in mid-command must not keep its table locked.
        "options": "-c idle_in_transaction_session_timeout=60s",
        **database.get("OPTIONS", {}),
        # The pool's own retries back off for minutes; once they end, the next query tries at once.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 3, "reconnect_timeout": 1},
    }
    return {**database, "OPTIONS": options}

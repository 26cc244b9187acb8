"""SQLite, with this process's transactions queueing for the write lock.

SQLite makes a second writer sleep and try again, for longer each time, so under load the one
that has waited longest is the least likely to be next.
"""

import threading

from django.db.backends.sqlite3 import base

# Past this, SQLite's own lock and time-out decide, as they do between processes.
LONGEST_WAIT_SECONDS = 2

_write_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _holds_lock = False

    def _start_transaction_under_autocommit(self) -> None:
        self._holds_lock = _write_lock.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release_lock()
            raise

    def set_autocommit(self, autocommit: bool, *args: bool, **kwargs: bool) -> None:
        if autocommit:  # An atomic block has committed or rolled back.
            self._release_lock()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release_lock()

    def _release_lock(self) -> None:
        if self._holds_lock:
            self._holds_lock = False
            _write_lock.release()

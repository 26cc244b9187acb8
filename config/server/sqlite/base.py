"""SQLite, with this process's transactions queueing for the write lock.

SQLite makes a second writer sleep and try again, for longer each time, so under load the one
that has waited longest is the least likely to be next.
"""

import threading

from django.db.backends.sqlite3 import base

from accounts.messaging.priority import give_way, is_low_priority

# Past this, SQLite's own lock and time-out decide, as they do between processes.
LONGEST_WAIT_SECONDS = 2

_write_lock = threading.Lock()
# Work of low priority queues here first, so that an action waits for one such transaction at most.
_turnstile = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _held: tuple[threading.Lock, ...] = ()

    def _start_transaction_under_autocommit(self) -> None:
        if is_low_priority():
            give_way()
            self._take(_turnstile)
        self._take(_write_lock)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def set_autocommit(self, autocommit: bool, *args: bool, **kwargs: bool) -> None:
        if autocommit:  # An atomic block has committed or rolled back.
            self._release()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _take(self, lock: threading.Lock) -> None:
        if lock.acquire(timeout=LONGEST_WAIT_SECONDS):
            self._held = (lock, *self._held)

    def _release(self) -> None:
        held, self._held = self._held, ()
        for lock in held:
            lock.release()

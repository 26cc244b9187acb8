"""SQLite, with this process's transactions waiting in line.

SQLite makes a second writer sleep and try again, for longer each time, so under load the one
that has waited longest is the least likely to be next.
"""

import threading

from django.db.backends.sqlite3 import base

# Past this, SQLite's own lock and time-out decide, as they do between processes.
LONGEST_WAIT_SECONDS = 2

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        self._has_turn = _turn.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def set_autocommit(self, autocommit: bool, *args: bool, **kwargs: bool) -> None:
        if autocommit:  # An atomic block has committed or rolled back.
            self._end_turn()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        self._end_turn()
        super().close()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()

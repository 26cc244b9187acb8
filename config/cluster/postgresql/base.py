"""With CONN_HEALTH_CHECKS the pool sleeps between dead connections, and three outlast its time-out.

They die together, so here the first dead one has the pool replace them all.
"""

import select
import time
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base

# A machine that vanishes in mid-command must not keep its table locked. PgBouncer refuses this as
# a start-up option, so it is the statement that tests each connection.
CHECK = "SET idle_in_transaction_session_timeout = '60s'"
TRUSTED_SECONDS = 3

_checked_at: WeakKeyDictionary[psycopg.Connection, float] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:  # Django connects without one to create a database.
            return super().get_new_connection(conn_params)
        connection = super().get_new_connection(conn_params)
        if not self._works(connection):
            self.pool.drain()
            connection = super().get_new_connection(conn_params)
            if not self._works(connection):
                raise psycopg.OperationalError("the server closes new connections")
        return connection

    def _works(self, connection: psycopg.Connection) -> bool:
        is_trusted = time.monotonic() < _checked_at.get(connection, 0) + TRUSTED_SECONDS
        if is_trusted and _is_quiet(connection):
            return True
        try:
            connection.execute(CHECK)
        except psycopg.Error:
            connection.close()
            self.pool.putconn(connection)
            return False
        _checked_at[connection] = time.monotonic()
        return True


def _is_quiet(connection: psycopg.Connection) -> bool:
    """A server that closes a connection says so, which spares a busy one the round trip."""
    socket = select.poll()
    socket.register(connection, select.POLLIN)
    return not socket.poll(0)

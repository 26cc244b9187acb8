"""The three statements that every command runs, and the one behind every pulse.

They are plain SQL because the ORM took longer to build them than the database takes to run them.
"""

import json
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import transaction

from games.models import Table
from games.table.refusals import refusal
from games.terms import TERM_COLUMNS

# Any other column is fetched if a handler asks for it.
_WANTED = {
    *("id", "status", "is_demo", "invitation", "secret", "state", "version"),
    *("winner", "end", "closing", *TERM_COLUMNS.values()),
}
COLUMNS = [field.attname for field in Table._meta.fields if field.attname in _WANTED]
SELECT = "SELECT {} FROM games_table WHERE id = %s".format(", ".join(f'"{c}"' for c in COLUMNS))
UPDATE = "UPDATE games_table SET state = %s, version = %s, due_at = %s WHERE id = %s"
INSERT = "INSERT INTO games_event (table_id, number, kind, data, at) VALUES "

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NewEvent(NamedTuple):
    number: int
    kind: str
    data: dict[str, Any]


def read_table(table_id: str, *, lock: bool = False) -> Table:
    database = transaction.get_connection()
    # SQLite has no row locks: there, a transaction holds the whole database from its start.
    locking = lock and database.features.has_select_for_update
    with database.cursor() as cursor:
        cursor.execute(f"{SELECT} FOR NO KEY UPDATE" if locking else SELECT, [table_id])
        row = cursor.fetchone()
    if row is None:
        raise refusal("no_such_table")
    table = Table.from_db(database.alias, _WANTED, row)
    table.state = json.loads(table.state)
    # SQLite gives 0 and 1.
    table.is_private, table.may_rate = bool(table.is_private), bool(table.may_rate)
    return table


def read_versions(table_ids: Collection[str]) -> dict[str, int]:
    blanks = ", ".join(["%s"] * len(table_ids))
    with transaction.get_connection().cursor() as cursor:
        cursor.execute(f"SELECT id, version FROM games_table WHERE id IN ({blanks})", [*table_ids])
        return dict(cursor.fetchall())


def write_table(
    table: Table, state: dict[str, Any], events: list[NewEvent], at: datetime, *, is_swept: bool
) -> None:
    database = transaction.get_connection()
    stored_time = database.ops.adapt_datetimefield_value
    deadline, now = state["deadline"] if is_swept else None, stored_time(at)
    due_at = None if deadline is None else stored_time(datetime.fromtimestamp(deadline, UTC))
    values: list[Any] = []
    for number, kind, data in events:
        values += table.id, number, kind, _encode(data), now
    row = [_encode(state), table.version, due_at, table.id]
    insert = INSERT + ", ".join(["(%s, %s, %s, %s, %s)"] * len(events))
    with database.cursor() as cursor:
        if database.vendor == "postgresql":  # One round trip for both.
            cursor.execute(f"WITH saved AS ({UPDATE}) {insert}", row + values)
        else:
            cursor.execute(UPDATE, row)
            cursor.execute(insert, values)

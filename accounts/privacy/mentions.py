"""Taking a deleted player's name out of what others wrote."""

import re
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.models import Player
from accounts.privacy.batches import batches


def blank_out(player: Player, rows: QuerySet[Any], field: str) -> None:
    name = re.escape(player.name_key).replace("i", "[iıİI]")
    mention = re.compile(rf"(?<!\w){name}(?!\w)", re.IGNORECASE)
    found = [
        (mention.sub("…", text), pk)
        for pk, text in rows.values_list("pk", field)
        if mention.search(text)
    ]
    # Plain SQL, since the ORM would spend most of each transaction building the statements.
    table, column = map(connection.ops.quote_name, (rows.model._meta.db_table, field))
    for batch in batches(found):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE id = %s", batch)

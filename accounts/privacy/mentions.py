"""Taking a deleted player's name out of what others wrote."""

import re
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player


def blank_out(player: Player, rows: QuerySet[Any], field: str) -> None:
    name = re.escape(player.name_key).replace("i", "[iıİI]")
    mention = re.compile(rf"(?<!\w){name}(?!\w)", re.IGNORECASE)
    for pk, text in list(rows.values_list("pk", field)):
        if mention.search(text):
            rows.model.objects.filter(pk=pk).update(**{field: mention.sub("…", text)})

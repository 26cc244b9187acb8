"""Taking a deleted player's name out of what others wrote."""

import re
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from accounts.privacy.batches import batches


def blank_out(player: Player, rows: QuerySet[Any], field: str) -> None:
    name = re.escape(player.name_key).replace("i", "[iıİI]")
    mention = re.compile(rf"(?<!\w){name}(?!\w)", re.IGNORECASE)
    found = [(pk, text) for pk, text in rows.values_list("pk", field) if mention.search(text)]
    for batch in batches(found):
        with transaction.atomic():
            for pk, text in batch:
                rows.model.objects.filter(pk=pk).update(**{field: mention.sub("…", text)})

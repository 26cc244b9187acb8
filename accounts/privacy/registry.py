from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import Model

from accounts.models import Player


class Part(NamedTuple):
    models: Sequence[type[Model]]
    export: Callable[[Player], Any] | None
    erase: Callable[[Player], None] | None
    prune: Callable[[Player], None] | None


PARTS: dict[str, Part] = {}


def register(
    name: str,
    *,
    models: Sequence[type[Model]] = (),
    export: Callable[[Player], Any] | None = None,
    erase: Callable[[Player], None] | None = None,
    prune: Callable[[Player], None] | None = None,
) -> None:
    """Answer for these models. `export` gives the download's key `name`.

    `erase` runs in the deletion's transaction, while the player still has their name. It must
    be quick, since on SQLite every table waits for it. Work that grows with a player's history
    goes in `prune`, which runs just before, outside any transaction, and writes in batches.
    """
    PARTS[name] = Part(models, export, erase, prune)


def personal_data(player: Player) -> dict[str, Any]:
    return {name: part.export(player) for name, part in PARTS.items() if part.export}

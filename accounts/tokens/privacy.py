from typing import Any

from accounts import privacy
from accounts.models import Player
from accounts.tokens.models import Token
from accounts.tokens.services import revoke


def export_tokens(player: Player) -> list[Any]:
    return list(player.tokens.order_by("pk").values("name", "created_at", "last_used_at"))


def erase_tokens(player: Player) -> None:
    revoke(player.tokens.all())


privacy.register("tokens", models=[Token], export=export_tokens, erase=erase_tokens)

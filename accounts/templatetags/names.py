from typing import Any

from django import template

from accounts.emblems import face_of
from accounts.models import Player

register = template.Library()


@register.simple_tag
def emblem(player: Player | None) -> str:
    return face_of(player).html


@register.inclusion_tag("accounts/_player_name.html")
def player_name(player: Player, link: bool = True) -> dict[str, Any]:
    """Emblem, name and label, linked to the profile if the player has one."""
    return {"player": player, "link": link and not (player.is_guest or player.deleted_at)}

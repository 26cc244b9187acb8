from django import template

from accounts.models import Player
from lobby.home.turns import render_count

register = template.Library()


@register.simple_tag
def daily_turn_count(player: Player) -> str:
    return render_count(player.pk)

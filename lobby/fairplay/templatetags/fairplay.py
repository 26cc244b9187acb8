from django import template

from accounts.models import Player
from lobby.fairplay.models import FairPlayFlag

register = template.Library()


@register.simple_tag
def open_fair_play_flags(reader: Player) -> int:
    """Like every case, a flag is hidden from the member of staff whom it is about."""
    flags = FairPlayFlag.objects.filter(status=FairPlayFlag.Status.OPEN)
    return flags.exclude(player=reader).count()

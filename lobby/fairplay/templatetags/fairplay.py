from django import template

from lobby.fairplay.models import FairPlayFlag

register = template.Library()


@register.simple_tag
def open_fair_play_flags() -> int:
    return FairPlayFlag.objects.filter(status=FairPlayFlag.Status.OPEN).count()

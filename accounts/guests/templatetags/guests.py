from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def guests_allowed() -> bool:
    return settings.TAVLA_GUESTS

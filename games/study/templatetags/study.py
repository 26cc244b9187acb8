from django import template

from games.study import levels

register = template.Library()


@register.filter
def level_name(error_rate: float) -> str:
    return str(levels.level_of(error_rate).name)

from django import template
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html

register = template.Library()


@register.filter
def gold(amount: int) -> str:
    """Thousands grouped as the reader's language does: 1,000 or 1.000."""
    return number_format(amount, force_grouping=True)


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )

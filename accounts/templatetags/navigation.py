from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, label: str, *url_names: str) -> str:
    """Leads to the first of these pages, and is marked while the reader is under any of them."""
    paths = tuple(reverse(name) for name in url_names)
    here = getattr(context.get("request"), "path", "")
    if not here.startswith(paths):
        return format_html('<a href="{}">{}</a>', paths[0], label)
    current = "page" if here == paths[0] else "true"
    return format_html('<a href="{}" aria-current="{}">{}</a>', paths[0], current, label)

from typing import Any

from django import template
from django.utils.translation import get_language

from lobby.players.contacts import contacts_of
from lobby.players.feed import feed
from lobby.players.lists import LISTS, render_count, render_listing

register = template.Library()


@register.inclusion_tag("lobby/players/_people.html", takes_context=True)
def people_list(context: template.Context, kind: str) -> dict[str, Any]:
    """One to a page. It stays up to date if the page's socket asks for `people=KIND`."""
    listing = LISTS[kind](feed.current(), contacts_of(context["user"].pk))
    language = get_language() or ""
    return {
        "kind": kind,
        "count": render_count(listing, language),
        "listing": render_listing(listing, language),
        "request": context["request"],
    }

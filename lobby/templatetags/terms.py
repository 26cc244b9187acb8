"""A table's terms in words."""

from django import template
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.tavla import gold
from games.guide.figures import duration
from games.models import Table
from games.table.terms import Clock, Terms

register = template.Library()
register.filter(duration)

CLOCK_PHRASES = {
    Clock.STANDARD: _("Standard clock"),
    Clock.FAST: _("Fast clock"),
    Clock.DAILY: _("Daily match"),
    Clock.NONE: Clock.NONE.label,
}


@register.filter
def clock_name(terms: Terms) -> str:
    return str(Clock(terms.clock).label)


@register.filter
def opening_name(terms: Terms) -> str:
    return str(Table.Opening(terms.opening).label)


@register.filter
def in_words(terms: Terms) -> str:
    """One line. The opening is named only when it is not the usual one."""
    parts = [
        gettext("To %(length)s points") % {"length": terms.length},
        str(CLOCK_PHRASES[Clock(terms.clock)]),
        gettext("%(stake)s gold") % {"stake": gold(terms.stake)}
        if terms.stake
        else pgettext("stake", "Free"),
    ]
    if terms.opening != Terms.opening:
        parts.append(gettext("%(opening)s opening") % {"opening": opening_name(terms)})
    if not terms.rated:
        parts.append(gettext("Unrated"))
    return " · ".join(parts)

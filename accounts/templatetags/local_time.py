"""Dates in the reader's own time zone, which only the browser knows."""

from datetime import UTC, datetime

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

register = template.Library()

# What shows without JavaScript. static/js/local-time.js has the same styles.
UTC_FORMATS = {
    "datetime": "j M Y, H:i e",
    "date": "j M Y e",
    "time": "H:i e",
    "weekday": "D j M, H:i e",
    "month": "F Y",
}


@register.filter
def local_time(moment: datetime | None, style: str = "datetime") -> str:
    """The same HTML for every reader, so it can be cached or pushed to a group of sockets."""
    if not moment:
        return ""
    moment = moment.astimezone(UTC)
    return format_html(
        '<local-time data-style="{}"><time datetime="{}">{}</time></local-time>',
        style,
        moment.isoformat(timespec="seconds"),
        format_date(moment, UTC_FORMATS[style]),
    )

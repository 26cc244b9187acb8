"""Links from one admin page to another."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import Player

NOTHING = SafeString("–")


def link(url: str, text: Any) -> SafeString:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


def joined(parts: Iterable[Any]) -> SafeString:
    return format_html_join(" · ", "{}", ((part,) for part in parts)) or NOTHING


def list_url(model: str, **filters: Any) -> str:
    return reverse(f"admin:{model}_changelist", query=filters)


def player_link(player: Player | None) -> SafeString:
    if player is None:
        return NOTHING
    return link(reverse("admin:accounts_player_change", args=[player.pk]), player.display_name)


def table_link(table_id: str | None) -> SafeString:
    if not table_id:
        return NOTHING
    return link(reverse("admin:games_table_change", args=[table_id]), table_id)

"""Tells a page that was left open across an upgrade that its scripts are out of date."""

from typing import Any
from urllib.parse import parse_qs

from django.contrib.staticfiles.storage import staticfiles_storage


def build_id() -> str:
    """The same in every process that serves these scripts, styles and pictures."""
    return getattr(staticfiles_storage, "manifest_hash", "") or "unhashed"


def build_of_page(scope: dict[str, Any]) -> str | None:
    """What a socket's page says that it was served by. Programs say nothing."""
    return parse_qs(scope["query_string"].decode("latin-1")).get("build", [None])[0]


def outdated_notice(scope: dict[str, Any]) -> str:
    """The push that static/js/upgrade.js acts on, or nothing if the page is up to date."""
    if build_of_page(scope) in (None, build_id()):
        return ""
    return f'<i id="outdated" data-build="{build_id()}" hidden></i>'

"""The `tavla` command: Django's own, with set-up faults told in one line."""

import os
import secrets
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These read no data, so they must not leave a data folder behind.
NEED_NO_DATA = {"verify", "help", "--help", "-h", "version", "--version", "makemessages"}
# These work on a fresh data folder, before the first `serve`.
NEED_TABLES = {"audit", "createsuperuser", "demo"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in NEED_NO_DATA or "--help" in sys.argv:
        os.environ.setdefault("TAVLA_SECRET_KEY", secrets.token_urlsafe(50))
    try:
        _set_up(migrate=command in NEED_TABLES and "--help" not in sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"tavla: {error}")
    execute_from_command_line(["tavla", *sys.argv[1:]])


def _set_up(*, migrate: bool) -> None:
    import django

    django.setup()
    if migrate:
        from config.server.prepare import migrate_database

        migrate_database()

"""The `tavla` command: Django's own, with set-up faults told in one line."""

import os
import secrets
import sys
from importlib import metadata

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These read no data, so they must not leave a data folder behind.
NEED_NO_DATA = {"verify", "help", "makemessages"}
# These work on a fresh data folder, before the first `serve`.
NEED_TABLES = {"audit", "createsuperuser", "demo", "token"}

# Django's own list buries these among thirty others.
USAGE = """\
usage: tavla COMMAND [OPTIONS]

  serve             Run the site, by default on http://127.0.0.1:8000/
  createsuperuser   Make a staff account, which signs in at /admin/
  changepassword    Set a player's password
  token             Print a new API token for a player
  demo              Play bot matches, so that there is something to look at
  verify            Check every die, play and score of a match log
  audit             Recompute every balance from the ledger
  backup            Copy a running site's data

For a cluster:
  worker            Run clocks and bots, or analysis
  beat              Queue the regular tasks
  move_to_postgres  Copy a stopped site's data into PostgreSQL

`tavla COMMAND --help` gives a command's options.
`tavla help --commands` lists Django's commands too.\
"""


def main() -> None:
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(USAGE)
        case ["version" | "--version"]:
            print("tavla", _version())
        case [command, *_]:
            _run(command)


def _version() -> str:
    try:
        return metadata.version("tavla")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _run(command: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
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

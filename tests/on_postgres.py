"""Run the tests that use the database again, on a PostgreSQL of their own.

`python -m tests.on_postgres [pytest's arguments]`. This module is also the plugin that picks them.
"""

import os
import subprocess
import sys

import pytest

from tests.daemons import Postgres


def uses_database(item):
    fixtures = {"db", "transactional_db"} & set(getattr(item, "fixturenames", ()))
    wanted = fixtures or item.get_closest_marker("django_db")
    return bool(wanted) and not item.get_closest_marker("sqlite_only")


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
    items[:] = filter(uses_database, items)


def main():
    try:
        postgres = Postgres()
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        print(f"The tests were not run on PostgreSQL. {missing}")
        return int(isinstance(missing, pytest.fail.Exception))
    postgres.arguments.append("-F")  # No fsync: nothing here crashes it.
    with postgres:
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgres", *sys.argv[1:]]
        return subprocess.call(command, env=os.environ | {"TAVLA_TEST_DATABASE_URL": postgres.url})


if __name__ == "__main__":
    sys.exit(main())

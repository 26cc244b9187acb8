"""However a transaction ends, the next writer gets its turn."""

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from config.sqlite.base import _turn


@pytest.fixture
def databases(tmp_path, django_db_blocker):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    database = {"ENGINE": "config.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    handler = ConnectionHandler({"default": database, "other": dict(database)})
    with django_db_blocker.unblock():
        yield handler
        handler.close_all()


def begin(database):
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_holds_the_turn_until_it_ends(databases, ending):
    database = databases["default"]
    begin(database)
    assert _turn.locked()
    getattr(database, ending)()
    if ending != "close":
        database.set_autocommit(True)
    assert not _turn.locked()


def test_a_transaction_that_cannot_begin_gives_up_its_turn(databases):
    databases["other"].cursor().execute("BEGIN IMMEDIATE")
    with pytest.raises(OperationalError, match="locked"):
        begin(databases["default"])
    assert not _turn.locked()

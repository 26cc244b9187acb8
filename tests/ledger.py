"""Getting past the triggers that guard transfers, as only someone with the database could."""

from contextlib import contextmanager
from importlib import import_module

from django.db import connection

triggers = import_module("accounts.wallet.migrations.0002_transfers_never_change")


@contextmanager
def unguarded():
    cursor = connection.cursor()
    for statement in triggers.RELEASE[connection.vendor]:
        cursor.execute(statement)
    try:
        yield
    finally:
        for statement in triggers.PROTECT[connection.vendor]:
            cursor.execute(statement)

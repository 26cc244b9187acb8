"""Triggers that refuse to change or delete a transfer.

SQLite drops a table's triggers when a migration rebuilds it. Such a migration runs `protect` again.
"""

from typing import Any

from django.db import migrations

REFUSAL = "A transfer cannot be changed or deleted; add one that reverses it."

PROTECT = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS transfer_no_{verb} BEFORE {verb} ON wallet_transfer "
        f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for verb in ("update", "delete")
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION refuse_transfer_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$",
        "DROP TRIGGER IF EXISTS transfer_never_changes ON wallet_transfer",
        "CREATE TRIGGER transfer_never_changes BEFORE UPDATE OR DELETE ON wallet_transfer "
        "FOR EACH ROW EXECUTE FUNCTION refuse_transfer_change()",
    ],
}
RELEASE = {
    "sqlite": [f"DROP TRIGGER transfer_no_{verb}" for verb in ("update", "delete")],
    "postgresql": ["DROP FUNCTION refuse_transfer_change CASCADE"],
}


def protect(apps: Any, editor: Any) -> None:
    for statement in PROTECT[editor.connection.vendor]:
        editor.execute(statement, None)


def release(apps: Any, editor: Any) -> None:
    for statement in RELEASE[editor.connection.vendor]:
        editor.execute(statement, None)


class Migration(migrations.Migration):
    dependencies = [("wallet", "0001_initial")]
    operations = [migrations.RunPython(protect, release)]

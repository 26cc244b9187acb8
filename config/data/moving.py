"""Copy every installed app's rows from the embedded database into PostgreSQL."""

from collections.abc import Iterator
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ImproperlyConfigured
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from tqdm import tqdm

from games.models import Table

SOURCE = "embedded"


def move_to_postgres() -> int:
    """All or nothing, and the source is only read. Returns the number of rows."""
    databases = {"default": {}, SOURCE: dict(settings.SQLITE_DATABASE)}
    connections.settings[SOURCE] = connections.configure_settings(databases)[SOURCE]
    try:
        _check_source_is_current()
        with transaction.atomic():
            _empty_target()
            rows = sum(_copy(model) for model in tqdm(_models(), unit="table", disable=None))
            _continue_ids()
    except (DatabaseError, psycopg.Error) as error:
        # Later lines would quote the row, which may hold a secret.
        cause = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"nothing was moved: {cause}") from error
    finally:
        connections[SOURCE].close()
    return rows


def _models() -> list[type[models.Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def _check_source_is_current() -> None:
    executor = MigrationExecutor(connections[SOURCE])
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured(
            "the embedded data is from an older version. "
            "Run `tavla migrate` without DATABASE_URL and REDIS_URL first."
        )


def _empty_target() -> None:
    """Migrating made content types and permissions, whose ids may differ from the source's."""
    tables = [model._meta.db_table for model in _models()]
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, tables))}")
    if get_user_model().objects.exists() or Table.objects.exists():
        raise ImproperlyConfigured(
            "the PostgreSQL database already holds players or tables. Move into an empty one."
        )
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))


def _copy(model: type[models.Model]) -> int:
    """By COPY, which is quick and runs no `save`, signal or `auto_now`."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote, table = connection.ops.quote_name, model._meta.db_table
    columns = ", ".join(quote(str(field.column)) for field in fields)
    try:
        with connection.cursor() as cursor:
            with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
                for row in _rows(model, fields):
                    copy.write_row(row)
            return int(cursor.rowcount)
    except psycopg.Error as error:
        raise DatabaseError(f"PostgreSQL refused a row of {table}: {error}") from error


def _rows(model: type[models.Model], fields: list[models.Field]) -> Iterator[list[Any]]:
    target = connections["default"]
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(f.attname for f in fields))
    for row in rows.iterator():
        yield [f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)]


def _continue_ids() -> None:
    """From the last id ever given, not the highest left: transfers' keys name deleted seats."""
    with connections[SOURCE].cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(cursor.fetchall())
    with connection.cursor() as cursor:
        for meta in (model._meta for model in _models()):
            if meta.auto_field and meta.db_table in last_ids:
                table = connection.ops.quote_name(meta.db_table)
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [table, meta.auto_field.column, last_ids[meta.db_table]],
                )

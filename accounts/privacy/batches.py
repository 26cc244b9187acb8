"""Many rows are written a few at a time, so that others get SQLite's one write lock between."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet

T = TypeVar("T")

ROWS_A_BATCH = 200


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + ROWS_A_BATCH] for start in range(0, len(items), ROWS_A_BATCH))


def delete_in_batches(rows: QuerySet[Any]) -> None:
    for ids in batches(list(rows.values_list("pk", flat=True))):
        rows.model._default_manager.filter(pk__in=ids).delete()

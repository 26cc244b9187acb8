"""A double can have two thousand plays. Between batches of them, a server can do what is urgent."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

T = TypeVar("T")

# About a millisecond's work, unsearched.
PLAYS_A_BATCH = 100
before_batch: list[Callable[[], None]] = []


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), PLAYS_A_BATCH):
        for call in before_batch:
            call()
        yield items[start : start + PLAYS_A_BATCH]


def in_batches(items: Sequence[T]) -> Iterator[T]:
    return chain.from_iterable(batches(items))

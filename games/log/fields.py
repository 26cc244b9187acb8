"""Typed access to parsed JSON, where every complaint names the field at fault."""

import json
import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, NoReturn, TypeVar

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

SHOWN_CHARACTERS = 40


class NotAMatchLog(ValueError):
    """The input cannot be read as a match log. The message says why."""


class Field(NamedTuple):
    value: object
    path: str = ""

    def get(self, key: str, *, required: bool = True) -> "Field":
        if not isinstance(self.value, dict):
            self.refuse("an object")
        path = f"{self.path}.{key}" if self.path else key
        if required and key not in self.value:
            raise NotAMatchLog(f"{path} is missing")
        return Field(self.value.get(key), path)

    def each(self, read: Callable[["Field"], T]) -> tuple[T, ...]:
        if not isinstance(self.value, list | tuple):
            self.refuse("a list")
        return tuple(read(Field(item, f"{self.path}[{n}]")) for n, item in enumerate(self.value))

    def pair(self, read: Callable[["Field"], T]) -> tuple[T, T]:
        if not isinstance(self.value, list | tuple) or len(self.value) != 2:
            self.refuse("a list of two")
        first, second = self.each(read)
        return first, second

    def or_none(self, read: Callable[["Field"], T]) -> T | None:
        return None if self.value is None else read(self)

    def whole(self, low: int, high: int) -> int:
        """A whole number in range. Some tools re-save 5 as 5.0, which is the same number."""
        value = self.value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.refuse(f"a whole number from {low} to {high}")
        return value

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse("text")
        return self.value

    def hex(self, digits: int) -> str:
        text = self.value.strip().lower() if isinstance(self.value, str) else ""
        if not re.fullmatch(f"[0-9a-f]{{{digits}}}", text):
            self.refuse(f"{digits} hex digits")
        return text

    def one_of(self, choices: type[Choice]) -> Choice:
        text = self.value.strip().lower() if isinstance(self.value, str) else ""
        if text not in list(choices):
            self.refuse(f"one of {', '.join(choices)}")
        return choices(text)

    def refuse(self, wanted: str) -> NoReturn:
        raise NotAMatchLog(f"{self.path or 'the file'} must be {wanted}, not {shown(self.value)}")


def shown(value: object) -> str:
    """A value made short, and safe to print on a terminal."""
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "an object"
    text = json.dumps(value, default=repr)
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "..."

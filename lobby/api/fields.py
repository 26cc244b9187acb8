"""Types of field that forgive ordinary variations."""

from typing import Annotated, Any

from ninja import Field
from pydantic import BeforeValidator

from accounts.numbers import read_whole


def _read_whole(value: Any) -> Any:
    number = read_whole(value) if isinstance(value, str) else None
    return value if number is None else number


def _read_word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Whole = Annotated[int, BeforeValidator(_read_whole)]
Word = Annotated[str, BeforeValidator(_read_word)]


def one_of(choices: Any, default: Any, description: str) -> Any:
    """The schema lists the choices. The services judge them, with the reasons of the socket."""
    return Field(default, description=description, json_schema_extra={"enum": list(choices)})

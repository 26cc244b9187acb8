from collections.abc import Callable
from typing import Annotated, Any

from django.core.paginator import Paginator
from ninja import Field

PER_PAGE = 25
PageNumber = Annotated[int, Field(ge=1)]


def paged(rows: Any, number: int, describe: Callable[[Any], list[Any]]) -> dict[str, Any]:
    """Past the last page there are no items, so that a client's loop ends."""
    paginator = Paginator(rows, PER_PAGE)
    items = describe(paginator.page(number)) if number <= paginator.num_pages else []
    return {"items": items, "page": number, "pages": paginator.num_pages, "count": paginator.count}

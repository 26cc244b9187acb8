from functools import cached_property

from django.core.paginator import Paginator

PAGES_AHEAD = 4


class NearbyPaginator(Paginator):
    """Counts only a few pages past the one shown, since counting every row grows with the site."""

    shown_page = 1

    @property
    def count_limit(self) -> int:
        return (self.shown_page + PAGES_AHEAD) * self.per_page

    @cached_property
    def _found(self) -> int:
        return self.object_list.order_by().values("pk")[: self.count_limit + 1].count()  # type: ignore[attr-defined]

    @cached_property
    def count(self) -> int:
        return min(self._found, self.count_limit)

    @property
    def has_more(self) -> bool:
        return self._found > self.count_limit

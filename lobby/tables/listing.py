"""One page of the lobby as one viewer sees it. Pages and pushes are rendered alike."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.core.paginator import Page
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from lobby.tables.filters import Criteria
from lobby.tables.rows import Row, Viewer

TABLES_PER_PAGE = 25


class Listing(NamedTuple):
    """Holds all that the HTML depends on, so equal listings need no second push."""

    criteria: Criteria
    entries: tuple[tuple[Row, str], ...]
    total: int
    # A page that has emptied shows the last one, so `number` can be less than `asked`.
    asked: str
    number: int
    pages: int
    signed_in: bool
    stopped: bool


def listing_of(
    page: Page, rows: Iterable[Row], criteria: Criteria, viewer: Viewer, *, stopped: bool
) -> Listing:
    return Listing(
        criteria=criteria,
        entries=tuple((row, _action(row, viewer, stopped)) for row in rows),
        total=page.paginator.count,
        asked=str(page.number),
        number=page.number,
        pages=page.paginator.num_pages,
        signed_in=viewer.player_id is not None,
        stopped=stopped,
    )


def _action(row: Row, viewer: Viewer, stopped: bool) -> str:
    if viewer.player_id and any(sitter.player_id == viewer.player_id for sitter in row.sitters):
        return "return"
    if not row.is_open or stopped:
        return "watch"
    if viewer.player_id and row.stake > viewer.balance:
        return "too_dear"
    # Gold is never staked by one click on a list that moves.
    return "join" if viewer.player_id and not row.stake else "see_terms"


@lru_cache(maxsize=128)
def render_listing(listing: Listing, language: str) -> SafeString:
    context = {
        **listing._asdict(),
        "rows": [_render_row(row, action, language) for row, action in listing.entries],
        "is_filtered": listing.criteria != Criteria(),
        "has_provisional": any(
            sitter.player_id and sitter.is_provisional
            for row, _ in listing.entries
            for sitter in row.sitters
        ),
    }
    with translation.override(language):
        return _tight(render_to_string("lobby/tables/_listing.html", context))


@lru_cache(maxsize=2048)
def _render_row(row: Row, action: str, language: str) -> SafeString:
    with translation.override(language):
        return _tight(render_to_string("lobby/tables/_row.html", {"row": row, "action": action}))


def _tight(html: str) -> SafeString:
    return SafeString(" ".join(html.split()))

"""The names and ratings at a table, which its state does not hold."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils import translation

from games.live.view import TableView
from games.models import Seat


class Card(NamedTuple):
    name: str = ""
    rating: int | None = None
    provisional: bool = False


# One for each seat, in the seats' order.
Cards = tuple[Card, ...]


def load_cards(table_ids: Iterable[str], language: str | None) -> dict[int, Card]:
    """By seat id, so that a seat's next occupant is never shown under the last one's name."""
    seats = Seat.objects.filter(table_id__in=table_ids).select_related("player")
    with translation.override(language):
        return {seat.pk: _card(seat) for seat in seats}


def cards_at(view: TableView, loaded: Mapping[int, Card]) -> Cards:
    return tuple(loaded.get(side.seat_id, Card()) if side else Card() for side in view.sides)


def _card(seat: Seat) -> Card:
    if seat.player is None or seat.player.deleted_at:
        return Card(seat.name)
    return Card(seat.name, round(seat.player.rating), seat.player.is_provisional)

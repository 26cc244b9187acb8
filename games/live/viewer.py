"""Who is looking at a table, and the names that they see there."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils import translation

from games.models import Seat
from games.table.snapshot import Snapshot


class Card(NamedTuple):
    name: str
    rating: int | None = None
    provisional: bool = False


@dataclass
class Viewer:
    player_id: int | None
    language: str
    # By seat id, so that a seat's next occupant is never shown under the last one's name.
    cards: dict[int, Card]

    def knows(self, snapshot: Snapshot) -> bool:
        return all(occupant.seat_id in self.cards for occupant in snapshot.state.occupants)

    def card(self, snapshot: Snapshot, seat: int) -> Card:
        occupant = snapshot.state.seats[seat]
        return self.cards.get(occupant.seat_id if occupant else 0, Card(""))


def load_cards(table_id: str, language: str) -> dict[int, Card]:
    seats = Seat.objects.filter(table_id=table_id).select_related("player")
    with translation.override(language):
        return {seat.pk: _card(seat) for seat in seats}


def _card(seat: Seat) -> Card:
    if seat.player is None or seat.player.deleted_at:
        return Card(seat.name)
    return Card(seat.name, round(seat.player.rating), seat.player.is_provisional)

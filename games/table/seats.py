"""Where a player sits: at most one live table, one free bot table, and some daily ones."""

from django.db.models import QuerySet

from games.models import Reservation, Seat


def active_seats(player_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(player_id=player_id, is_active=True)


def pending_reservations(player_id: int) -> QuerySet[Reservation]:
    return Reservation.objects.filter(player_id=player_id, is_pending=True)


def live_table_id(player_id: int) -> str | None:
    return _table_id(player_id, Seat.Kind.LIVE)


def bot_table_id(player_id: int) -> str | None:
    return _table_id(player_id, Seat.Kind.BOT)


def sits_at(table_id: str, player_id: int) -> bool:
    return active_seats(player_id).filter(table_id=table_id).exists()


def table_ids_of(*player_ids: int) -> list[str]:
    """Where they sit or a seat is kept for them, in the order in which tables are locked."""
    seats = Seat.objects.filter(player__in=player_ids, is_active=True).order_by()
    kept = Reservation.objects.filter(player__in=player_ids, is_pending=True)
    return sorted(seats.values_list("table", flat=True).union(kept.values_list("table")))


def _table_id(player_id: int, kind: Seat.Kind) -> str | None:
    return active_seats(player_id).filter(kind=kind).values_list("table_id", flat=True).first()

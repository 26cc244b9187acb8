"""Ratings by the FIBS formula."""

from math import sqrt

from django.conf import settings

from accounts.models import Player
from games.models import Seat
from games.table.change import Change


def winning_chance(rating: float, other: float, length: int) -> float:
    return 1 / (10 ** ((other - rating) * sqrt(length) / 2000) + 1)


def rating_changes(winner: Player, loser: Player, length: int) -> tuple[float, float]:
    """The winner's gain and the loser's drop. A newcomer's rating moves faster."""
    points = 4 * sqrt(length) * winning_chance(loser.rating, winner.rating, length)
    gain, drop = (points * max(1, 5 - player.experience / 100) for player in (winner, loser))
    return gain, -drop


def rate(change: Change, winner: int) -> None:
    if change.state.has_bot or not change.table.may_rate:
        return
    occupants = change.state.at(winner), change.state.at(1 - winner)
    ids = [occupant.player_id for occupant in occupants if occupant.player_id]
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    players = sorted(locked, key=lambda player: ids.index(player.pk))
    if _rated_today(change, *players) >= settings.TAVLA_RATED_PER_PAIR_A_DAY:
        return
    length = change.table.length
    changes = rating_changes(players[0], players[1], length)
    for occupant, player, delta in zip(occupants, players, changes, strict=True):
        occupant.rating_change = delta
        rating = player.rating + delta
        Player.objects.filter(pk=player.pk).update(
            rating=rating, experience=player.experience + length
        )
        Seat.objects.filter(pk=occupant.seat_id).update(
            rating_before=player.rating, rating_after=rating
        )
    change.set(is_rated=True)


def _rated_today(change: Change, one: Player, other: Player) -> int:
    """Reads only today's seats. Given a join, SQLite would walk both players' whole pasts."""
    midnight = change.at.replace(hour=0, minute=0, second=0, microsecond=0)
    rated = Seat.objects.filter(player=one, finished_at__gte=midnight, rating_after__isnull=False)
    sitters = Seat.objects.filter(table__in=rated.values("table"))
    # Counted here: a filter on the player would send SQLite through all of their seats.
    return list(sitters.values_list("player", flat=True)).count(other.pk)

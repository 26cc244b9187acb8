"""A player's results, and the players in order of rating."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from accounts.models import PROVISIONAL_UNDER_EXPERIENCE, Player
from games.models import Seat
from games.results import finished_seats

RATINGS_CHARTED = 200


def record_of(player: Player) -> dict[str, int]:
    """Voided, tied and abandoned matches count for nothing."""
    bot = Exists(Seat.objects.filter(table=OuterRef("table"), player=None))
    decided = Seat.objects.filter(player=player, won__isnull=False)
    return decided.aggregate(
        wins=Count("pk", filter=Q(~bot, won=True)),
        losses=Count("pk", filter=Q(~bot, won=False)),
        bot_wins=Count("pk", filter=Q(bot, won=True)),
        bot_losses=Count("pk", filter=Q(bot, won=False)),
        games=Sum("games_won", default=0),
        gammons=Sum("gammons_won", default=0),
    )


def rating_history(player: Player) -> list[float]:
    """The rating before the charted matches, then after each."""
    rated = finished_seats(player).filter(rating_after__isnull=False)
    latest = list(rated.values_list("rating_before", "rating_after")[:RATINGS_CHARTED])[::-1]
    ratings = [latest[0][0], *(after for _before, after in latest)] if latest else []
    return [rating for rating in ratings if rating is not None]


def ranked_players(*, provisional: bool) -> QuerySet[Player]:
    players = Player.objects.filter(is_active=True, experience__gt=0).order_by("-rating", "pk")
    newcomer = Q(experience__lt=PROVISIONAL_UNDER_EXPERIENCE)
    return players.filter(newcomer if provisional else ~newcomer)


def rank_of(player: Player) -> int | None:
    """Among established players, or for a provisional rating among the provisional."""
    if not player.experience or not player.is_active:
        return None
    ahead = Q(rating__gt=player.rating) | Q(rating=player.rating, pk__lt=player.pk)
    return ranked_players(provisional=player.is_provisional).filter(ahead).count() + 1


def rated_results(players: list[Player]) -> dict[int, tuple[int, int]]:
    """Rated matches won and lost, by player."""
    seats = Seat.objects.filter(player__in=players, rating_after__isnull=False).order_by()
    counts = seats.values_list("player").annotate(
        wins=Count("pk", filter=Q(won=True)), losses=Count("pk", filter=Q(won=False))
    )
    return {player_id: (wins, losses) for player_id, wins, losses in counts}

"""A player's totals, and the players in order of rating."""

from django.db.models import Q, QuerySet

from accounts.models import PROVISIONAL_UNDER_EXPERIENCE, Player
from games.models import BotLevel
from lobby.players.models import PairRecord, Record, Result

RATINGS_CHARTED = 200


def records_of(player: Player) -> dict[str, Record]:
    """Against people, programs and each level of bot, whether or not they have met."""
    stored = {record.against: record for record in Record.objects.filter(player=player)}
    kinds = Record.PEOPLE, *BotLevel.values, Record.PROGRAMS
    return {against: stored.get(against) or Record(against=against) for against in kinds}


def record_of(player: Player) -> dict[str, int]:
    """Voided, tied and abandoned matches count for nothing."""
    people, *bots = records = records_of(player).values()
    return {
        "wins": people.wins,
        "losses": people.losses,
        "bot_wins": sum(record.wins for record in bots),
        "bot_losses": sum(record.losses for record in bots),
        "games": sum(record.games for record in records),
        "gammons": sum(record.gammons for record in records),
    }


def record_between(player_id: int | None, opponent: Player) -> PairRecord:
    stored = PairRecord.objects.filter(player=player_id or 0, opponent=opponent).first()
    return stored or PairRecord()


def rating_history(player: Player) -> list[float]:
    """The rating before the charted matches, then after each."""
    rated = Result.objects.filter(player=player, is_rated=True).order_by("-finished_at")
    ratings = rated.values_list("seat__rating_before", "seat__rating_after")
    latest = list(ratings[:RATINGS_CHARTED])[::-1]
    charted = [latest[0][0], *(after for _before, after in latest)] if latest else []
    return [rating for rating in charted if rating is not None]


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
    records = Record.objects.filter(player__in=players, against=Record.PEOPLE)
    return {record.player_id: (record.rated_wins, record.rated_losses) for record in records}

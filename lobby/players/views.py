"""Profiles and the leaderboard."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import PROVISIONAL_UNDER_EXPERIENCE, Player
from games.models import Seat
from games.results import finished_seats, result_of, with_opponents
from lobby.players import records
from lobby.players.chart import rating_chart

MATCHES_PER_PAGE = 20
PLAYERS_PER_PAGE = 50


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name), deleted_at=None)
    # A private table's id is all that keeps strangers from it.
    shared = Seat.objects.filter(player_id=request.user.pk or 0).values("table")
    visible = finished_seats(player).filter(Q(table__is_private=False) | Q(table__in=shared))
    page = Paginator(with_opponents(visible), MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "player": player,
        "record": records.record_of(player),
        "rank": None if player.is_provisional else records.rank_of(player),
        "chart": rating_chart(records.rating_history(player)),
        "page": page,
        "results": [result_of(seat) for seat in page],
    }
    return render(request, "lobby/players/profile.html", context)


def leaderboard(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("list")
    # While a site is young, every rating is provisional.
    provisional = asked == "provisional" or (
        asked != "established" and not records.ranked_players(provisional=False).exists()
    )
    ranked = records.ranked_players(provisional=provisional)
    page = Paginator(ranked, PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    results = records.rated_results(list(page))
    me = request.user if isinstance(request.user, Player) else None
    context = {
        "provisional": provisional,
        "threshold": PROVISIONAL_UNDER_EXPERIENCE,
        "page": page,
        "places": [
            (rank, player, results.get(player.pk, (0, 0)))
            for rank, player in enumerate(page, page.start_index())
        ],
        "my_rank": records.rank_of(me) if me and me.is_provisional == provisional else None,
    }
    return render(request, "lobby/players/leaderboard.html", context)

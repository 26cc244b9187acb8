from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.refusal import Refusal
from accounts.signed_in import button_on, player_of
from games.board import Played, Throw, render_board
from games.models import BotLevel
from games.rules import OPENING, play_steps
from games.table import services

_SHOWCASE_STEPS = ((13, 7), (8, 7))
_SHOWCASE = play_steps(OPENING, (6, 1), _SHOWCASE_STEPS).after.flipped()


def home(request: HttpRequest) -> HttpResponse:
    board = render_board(
        _SHOWCASE,
        language=request.LANGUAGE_CODE,
        throw=Throw((6, 5)),
        played=Played("black", _SHOWCASE_STEPS, (False, False)),
        caption=gettext("A walnut tavla board early in a game. White has rolled 6-5."),
    )
    return render(request, "lobby/home/home.html", {"board": board, "levels": BotLevel.choices})


@button_on("home")
def play_the_bot(request: HttpRequest) -> HttpResponse:
    player_id = player_of(request).pk
    level = request.POST.get("level") or BotLevel.CASUAL
    try:
        table = services.open_table(player_id=player_id, terms=services.Terms(), bot=level)
    except Refusal as refusal:
        if current := services.current_table_id(player_id):  # They want to play, and can there.
            return redirect("table", current)
        messages.error(request, refusal.text)
        return redirect("home")
    return redirect("table", table.id)

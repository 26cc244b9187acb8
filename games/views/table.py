"""The table's page. Everything after the first paint comes over the socket."""

import time

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.signed_in import player_of
from games import chat
from games.forms import PreferencesForm
from games.live.cards import cards_at, load_cards
from games.live.html_view import render_table
from games.live.view import view_of
from games.models import CHAT_LENGTH, Table
from games.table.services import apply_preferences
from games.table.snapshot import Snapshot


@never_cache
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    snapshot = Snapshot.of(get_object_or_404(Table, pk=table_id))
    language = request.LANGUAGE_CODE
    view = view_of(snapshot, request.user.pk)
    cards = cards_at(view, load_cards([table_id], language))
    player = request.user if isinstance(request.user, Player) else Player()
    context = {
        "table_html": render_table(view, cards, language, time.time()),
        "view": view,
        "seated": view.seat is not None,
        "preferences": PreferencesForm(instance=player),
        "phrases": chat.PHRASES,
        "chat_length": CHAT_LENGTH,
    }
    return render(request, "games/table/page.html", context)


@require_POST
@login_required
def save_preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST, instance=player_of(request))
    player = form.save(commit=False)
    player.save(update_fields=list(form.fields))
    apply_preferences(player)
    return HttpResponse(status=204)

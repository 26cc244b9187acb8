"""Opening and joining tables."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.refusal import Refusal
from accounts.signed_in import button_on, player_of
from accounts.wallet.ledger import wallet_of
from accounts.wallet.top_up import top_up_on_offer
from games.models import Table
from games.table import services
from games.table.refusals import refusal
from games.table.snapshot import Snapshot
from lobby.tables.forms import TermsForm
from lobby.tables.quick_match import quick_match
from lobby.tables.views.lobby import LAST_TERMS


@button_on("lobby")
def create(request: HttpRequest) -> HttpResponse:
    player_id = player_of(request).pk
    return _sit(request, lambda terms: services.open_table(player_id=player_id, terms=terms))


@button_on("lobby")
def quick(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return _sit(
        request, lambda terms: quick_match(player=player, terms=replace(terms, private=False))
    )


def _sit(request: HttpRequest, seat: Callable[[services.Terms], Snapshot]) -> HttpResponse:
    form = TermsForm(request.POST)
    if not form.is_valid():
        for field in form:
            for error in field.errors:
                messages.error(request, f"{field.label}: {error}")
        return redirect("lobby")
    terms = form.terms()
    request.session[LAST_TERMS] = [terms.length, terms.opening, terms.stake]
    try:
        return redirect("table", seat(terms).id)
    except Refusal as cause:
        return _refused(request, cause)


@never_cache
def join(request: HttpRequest, table_id: str = "", invitation: str = "") -> HttpResponse:
    """GET shows the terms, and POST takes the seat."""
    lookup = {"invitation": invitation} if invitation else {"pk": table_id}
    table = get_object_or_404(Table, **lookup)
    player_id = request.user.pk
    if player_id and services.current_table_id(player_id) == table.id:
        return redirect(table)
    if table.is_private and not invitation:
        return _refused(request, refusal("needs_invitation"))
    if request.method != "POST":
        return _terms_page(request, table)
    if player_id is None:
        return redirect_to_login(request.path)
    try:
        services.take_seat(table_id=table.id, player_id=player_id, invitation=invitation)
    except Refusal as cause:
        if services.current_table_id(player_id) != table.id:  # Or it was a double click.
            return _refused(request, cause)
    return redirect(table)


def _terms_page(request: HttpRequest, table: Table) -> HttpResponse:
    host = table.seats.select_related("player").first()
    context = {
        "table": table,
        "host": host.player if host and table.status == Table.Status.OPEN else None,
        "profit": table.stake - table.fee,
    }
    if request.user.pk:
        wallet = wallet_of(request.user.pk)
        context |= {"too_dear": wallet.balance < table.stake, "top_up": top_up_on_offer(wallet)}
    return render(request, "lobby/tables/join.html", context)


def _refused(request: HttpRequest, cause: Refusal) -> HttpResponse:
    messages.error(request, cause.text)
    if cause.reason == "already_seated":
        current = services.current_table_id(player_of(request).pk)
        return redirect("table", current) if current else redirect("lobby")
    return redirect("lobby")

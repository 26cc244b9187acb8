"""Listing, opening and joining tables."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.refusal import Refusal
from games.models import Table
from games.table import services


def lobby(request: HttpRequest) -> HttpResponse:
    tables = Table.objects.filter(status__in=Table.LIVE, is_private=False)
    return render(request, "lobby/lobby.html", {"tables": tables.prefetch_related("seats__player")})


@login_required
def join(request: HttpRequest, table_id: str = "", invitation: str = "") -> HttpResponse:
    lookup = {"invitation": invitation} if invitation else {"pk": table_id}
    table = get_object_or_404(Table, **lookup)
    if request.method != "POST":
        return render(request, "lobby/lobby.html", {"tables": [table]})
    assert request.user.pk is not None
    try:
        services.take_seat(table_id=table.id, player_id=request.user.pk, invitation=invitation)
    except Refusal as refusal:
        messages.error(request, refusal.text)
        return redirect("lobby")
    return redirect(table)

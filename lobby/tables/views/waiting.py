"""What a table's page shows its host while the other seat is empty."""

import qrcode
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from qrcode.image.svg import SvgPathFillImage

from games.models import Table
from games.table import seats
from lobby.tables.quick_match import near_tables
from lobby.tables.views.bot import bot_choices


@never_cache
def meanwhile(request: HttpRequest, table_id: str) -> HttpResponse:
    """The nearest other terms on offer, and the bot. `shown` is the tables that the page has."""
    player_id = request.user.pk
    if not player_id or seats.live_table_id(player_id) != table_id:
        return HttpResponse(status=204)
    terms = Table.objects.get(pk=table_id).terms
    rows = near_tables(player_id, terms)
    shown = ".".join(row.id for row in rows)
    if request.GET.get("shown") == shown:
        return HttpResponse(status=204)
    context = {"table_id": table_id, "terms": terms, "rows": rows, "shown": shown}
    return render(request, "lobby/tables/_meanwhile.html", bot_choices(request) | context)


@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, invitation: str) -> HttpResponse:
    get_object_or_404(Table, invitation=invitation)
    link = request.build_absolute_uri(reverse("invitation", args=[invitation]))
    image = qrcode.make(link, image_factory=SvgPathFillImage)
    return HttpResponse(image.to_string(), content_type="image/svg+xml")

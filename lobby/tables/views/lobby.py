"""The lobby's page. Its list comes as a fragment when the filter changes."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import replace_url

from accounts.wallet.ledger import wallet_of
from accounts.wallet.top_up import top_up_on_offer
from games.models import SiteStatus
from games.table.services import Terms
from lobby.tables.filters import Criteria, TableFilter
from lobby.tables.forms import TermsForm, stake_options
from lobby.tables.latest import latest_matches
from lobby.tables.listing import TABLES_PER_PAGE, listing_of, render_listing
from lobby.tables.rows import Viewer, load_rows, load_viewers

LAST_TERMS = "lobby.terms"


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk
    wallet = wallet_of(player_id) if player_id else None
    viewer = load_viewers([player_id])[player_id] if player_id else Viewer()
    tables = TableFilter(request.GET, viewer)
    context = _results(request, tables)
    if request.headers.get("HX-Target") == "results":
        response = render(request, "lobby/tables/lobby.html#results", context)
        if tables.is_valid():
            replace_url(response, f"{request.path}?{tables.criteria.query}")
        return response
    context["latest"] = latest_matches()
    if wallet:
        context |= _play_panel(request, wallet.balance) | {"top_up": top_up_on_offer(wallet)}
    return render(request, "lobby/tables/lobby.html", context)


def _results(request: HttpRequest, tables: TableFilter) -> dict[str, Any]:
    ids = tables.qs.values_list("pk", flat=True)
    page = Paginator(ids, TABLES_PER_PAGE).get_page(request.GET.get("page"))
    loaded = load_rows(list(page))
    rows = [loaded[table_id] for table_id in page if table_id in loaded]
    stopped = SiteStatus.current().tables_stopped
    listing = listing_of(page, rows, tables.criteria, tables.viewer, stopped=stopped)
    return {
        "filter": tables.form,
        "criteria": tables.criteria,
        "is_filtered": tables.criteria != Criteria() or not tables.is_valid(),
        "listing": render_listing(listing, request.LANGUAGE_CODE),
    }


def _play_panel(request: HttpRequest, balance: int) -> dict[str, Any]:
    """It opens on the terms that the player chose last."""
    last = Terms(*request.session.get(LAST_TERMS, ()))
    stakes = stake_options(balance)
    within_reach = [option["stake"] for option in stakes if not option["too_dear"]]
    return {
        "terms": TermsForm(),
        "chosen": last,
        "stakes": stakes,
        "chosen_stake": last.stake if last.stake in within_reach else 0,
    }

"""Ask for a match's analysis, watch it run, and read it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.refusal import Refusal
from games.analysis import Grade, PlayerSummary, summarise
from games.review.analysing import request_analysis
from games.review.chance_chart import chance_chart
from games.review.models import Analysis
from games.review.moments import Moment
from games.review.record import Record
from games.review.views.pages import of_finished_match, render_page, side_for
from games.review.wording import verdict


@require_POST
@of_finished_match
def start(request: HttpRequest, record: Record) -> HttpResponse:
    try:
        request_analysis(table_id=record.table.pk, player_id=request.user.pk)
    except Refusal as refusal:
        messages.error(request, refusal.text)
    return redirect("analysis", record.table.pk)


@require_safe
@never_cache
def progress(request: HttpRequest, table_id: str) -> HttpResponse:
    analysis = get_object_or_404(Analysis, pk=table_id)
    if analysis.due_at is None:
        return HttpResponseClientRefresh()
    return render(request, "games/review/_progress.html", {"analysis": analysis})


@require_safe
@never_cache
@of_finished_match
def analysis_page(request: HttpRequest, record: Record) -> HttpResponse:
    if not record.results:
        return render_page(request, record, "analysis_awaited.html")
    side = side_for(request, record)
    summary = summarise(record.log, record.results)
    seats = side, 1 - side
    return render_page(
        request,
        record,
        "analysis.html",
        summary=summary,
        leader_name=record.names[summary.leader],
        verdict=verdict(summary, record.names),
        chart=chance_chart(record, side),
        reports=[_report(record, seat, summary.players[seat]) for seat in seats],
        grade_counts=[(g, [summary.players[seat].grades[g] for seat in seats]) for g in Grade],
    )


def _report(record: Record, seat: int, summary: PlayerSummary) -> dict[str, Any]:
    worst = [Moment(record, record.turn(result["number"])) for result in summary.worst]
    caption = _("The position before the play, with the best play drawn: %(play)s")
    return {
        "name": record.names[seat],
        "seat": seat,
        "summary": summary,
        "worst": [(m, m.picture(caption % {"play": m.choices[0].notation})) for m in worst],
    }

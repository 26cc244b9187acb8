"""Analyse a match on request, a short chunk at a time. The database knows what is owed."""

import logging
import time
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.queueing import try_to_queue
from accounts.refusal import Refusal
from games.analysis import TurnAnalysis, analyse_turn
from games.review.models import AnalysedTurn, Analysis
from games.review.record import load_record

logger = logging.getLogger(__name__)

CHUNK_SECONDS = 0.5
# With no progress for this long the chunk is queued again. A needless repeat costs one query.
LOST_AFTER = timedelta(seconds=5)
MOST_FAILURES = 5

REFUSALS = {
    "still_live": _("A match can be analysed once it has ended."),
    "too_many_waiting": _("Your other analyses are still running. Ask again when one is done."),
    "too_many_an_hour": _("You can ask for %(limit)s analyses an hour. Please try again later."),
    "visitors_busy": _("Visitors have asked for many analyses just now. Sign in, or try later."),
}


def request_analysis(*, table_id: str, player_id: int | None = None) -> Analysis:
    """Start a match's analysis, or return the one that it has. Raises Refusal.

    Each player has an allowance, and all visitors (no `player_id`) share one.
    """
    record = load_record(table_id)
    if not record.is_finished:
        raise _refusal("still_live")
    if record.analysis and not record.analysis.has_failed:
        return record.analysis
    now = timezone.now()
    with transaction.atomic():
        _check_allowance(player_id, now)
        asked = {
            "requested_by_id": player_id,
            "requested_at": now,
            "due_at": now + LOST_AFTER if record.turns else None,
            "failures": 0,
        }
        analysis, is_new = Analysis.objects.get_or_create(
            table_id=table_id, defaults={**asked, "turns_total": len(record.turns)}
        )
        if analysis.has_failed and not is_new:
            Analysis.objects.filter(pk=table_id, due_at=None).update(**asked)
            analysis.refresh_from_db()
        transaction.on_commit(partial(queue_chunk, table_id, analysis.turns_done))
    return analysis


def analyse_chunk(table_id: str, start: int) -> None:
    """Analyse on from `start` turns done. Of two runs for one chunk, one stores and goes on."""
    owed = Analysis.objects.filter(pk=table_id, turns_done=start, due_at__isnull=False)
    if not owed.exists():
        return
    try:
        results, is_last = _analyse_for_a_while(table_id, start)
    except Exception:
        logger.exception("Could not analyse match %s from turn %s", table_id, start + 1)
        owed.update(failures=F("failures") + 1)
        owed.filter(failures__gte=MOST_FAILURES).update(due_at=None)
        return
    done = start + len(results)
    due_at = None if is_last else timezone.now() + LOST_AFTER
    with transaction.atomic():
        if not owed.update(turns_done=done, due_at=due_at, failures=0):
            return
        AnalysedTurn.objects.bulk_create(
            AnalysedTurn(analysis_id=table_id, number=result["number"], result=result)
            for result in results
        )
    if not is_last:
        queue_chunk(table_id, done)


def resume_overdue(now: datetime) -> None:
    overdue = Analysis.objects.filter(due_at__lte=now)
    chunks = list(overdue.order_by("due_at").values_list("pk", "turns_done"))
    if chunks:
        overdue.update(due_at=now + LOST_AFTER)
    for table_id, start in chunks:
        queue_chunk(table_id, start)


def queue_chunk(table_id: str, start: int) -> None:
    try_to_queue("review.analyse", table_id, start)


def _analyse_for_a_while(table_id: str, start: int) -> tuple[list[TurnAnalysis], bool]:
    turns = load_record(table_id).turns[start:]
    until = time.monotonic() + CHUNK_SECONDS
    results = []
    for turn in turns:
        results.append(analyse_turn(turn))
        if time.monotonic() >= until:
            break
    return results, len(results) == len(turns)


def _check_allowance(player_id: int | None, now: datetime) -> None:
    if player_id is not None:  # Locked, so that requests sent together are counted in turn.
        Player.objects.select_for_update(no_key=True).get(pk=player_id)
    own = Analysis.objects.filter(requested_by=player_id)
    limit = settings.TAVLA_ANALYSES_AN_HOUR
    if own.filter(due_at__isnull=False).count() >= settings.TAVLA_ANALYSES_AT_ONCE:
        raise _refusal("too_many_waiting" if player_id else "visitors_busy")
    if own.filter(requested_at__gt=now - timedelta(hours=1)).count() >= limit:
        raise _refusal("too_many_an_hour" if player_id else "visitors_busy", limit=limit)


def _refusal(reason: str, **details: int) -> Refusal:
    return Refusal(reason, REFUSALS[reason], **details)

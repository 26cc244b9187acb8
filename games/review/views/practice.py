"""Try a turn again, and have the new play judged."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.live.rate_limits import address_of
from accounts.refusal import Refusal
from games.review.moments import Moment, moments
from games.review.record import Record
from games.review.tries import judge_try
from games.review.views.pages import of_finished_match, render_page
from games.rules.notation import play_text
from games.table.turns import play_refusals


@require_safe
@of_finished_match
def try_again(request: HttpRequest, record: Record, number: int) -> HttpResponse:
    moment = Moment(record, record.turn(number))
    if moment.result is None:
        return redirect("analysis", record.table.pk)
    if not moment.choices:
        return redirect("replay", record.table.pk, number)
    typed = request.GET.get("play", "").strip()
    address = address_of({"client": [request.META.get("REMOTE_ADDR", "")]})
    try:
        outcome = _judged(moment, typed, address) if typed else {}
    except Refusal as refusal:
        outcome = {"problem": refusal.text, "typed": typed}
    if "board" not in outcome:
        outcome["board"] = moment.playable_board()
    away = moment.replayed.before.away(moment.seat)
    return render_page(
        request, record, "try.html", moment=moment, away=away, onward=_next(moment), **outcome
    )


def _judged(moment: Moment, typed: str, address: str) -> dict[str, Any]:
    assert moment.result is not None
    with play_refusals():
        steps = play_text(moment.replayed.before.position, moment.replayed.turn.dice, typed).steps
    entry = judge_try(moment.replayed, moment.result, steps, address=address)
    listed = moment.result["alternatives"]
    attempt = moment.choice(entry, listed.index(entry) + 1 if entry in listed else 0)
    return {"attempt": attempt, "board": moment.board_after(attempt.steps, moment.seat)}


def _next(current: Moment) -> Moment | None:
    """The same player's next dearest error, in the order that the analysis lists them."""
    errors = [m for m in moments(current.record) if m.seat == current.seat and m.is_error]
    errors.sort(key=lambda moment: -moment.result["cost"] if moment.result else 0)
    numbers = [moment.number for moment in errors]
    done = numbers.index(current.number) + 1 if current.is_error else 0
    return next(iter(errors[done:]), None)

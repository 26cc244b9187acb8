"""A finished match, one turn to an address. Turn 0 is the starting position."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.review.chance_chart import chance_chart
from games.review.moments import Moment, draw_board, game_sheets, moments
from games.review.record import Record
from games.review.views.pages import of_finished_match, render_page, side_for
from games.rules import OPENING, Position
from games.rules.position import pips


@require_safe
@vary_on_headers("HX-Request")
@of_finished_match
def replay_page(request: HttpRequest, record: Record, number: int = 0) -> HttpResponse:
    side, last = side_for(request, record), len(record.turns)
    step = _turn(record, number, side, request.GET) if number else _start(record, side)
    step |= {"number": number, "last": last, "side": side}
    if request.headers.get("HX-Request"):
        return render_page(request, record, "_step.html", **step)
    return render_page(
        request,
        record,
        "replay.html",
        previous=max(0, number - 1),
        next=min(last, number + 1),
        chart=chance_chart(record, side),
        sheets=[sheet for sheet in game_sheets(record) if sheet.moments],
        errors=[moment.number for moment in moments(record) if moment.is_error],
        **step,
    )


def _start(record: Record, side: int) -> dict[str, Any]:
    return {
        "board": draw_board(OPENING),
        **_sides(record, side, OPENING, (0, 0)),
    }


def _turn(record: Record, number: int, side: int, query: QueryDict) -> dict[str, Any]:
    """In the query, `play` is the rank of another play to show, and `before` leaves it unmade."""
    moment, asked = Moment(record, record.turn(number)), query.get("play")
    chosen = next((choice for choice in moment.choices if str(choice.rank) == asked), None)
    chosen = chosen or next((choice for choice in moment.choices if choice.played), None)
    steps = chosen.steps if chosen else moment.replayed.turn.steps
    made = None if "before" in query else steps
    sheet = game_sheets(record)[moment.replayed.game - 1]
    return {
        "moment": moment,
        "chosen": chosen,
        "board": moment.board_after(made, side),
        "arrows": moment.arrows(steps or ()),
        "is_made": bool(made),
        "sheet": sheet,
        "ends_game": sheet.moments[-1].number == number,
        **_sides(record, side, moment.position_after(made, side), moment.replayed.before.score),
    }


def _sides(record: Record, side: int, seen: Position, score: tuple[int, int]) -> dict[str, Any]:
    seats = {"white": (side, seen.mover), "black": (1 - side, seen.opponent)}
    return {
        colour: {"name": record.names[seat], "score": score[seat], "pips": pips(checkers)}
        for colour, (seat, checkers) in seats.items()
    }

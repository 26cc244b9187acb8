"""What the coach says after a play. With nothing to say, it answers with nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusal import Refusal
from games.review.choices import picture
from games.review.record import load_record
from games.study.coach import lesson_for


@require_safe
@never_cache
def coach(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        lesson = lesson_for(load_record(table_id), request.user.pk)
    except Refusal as refusal:
        return HttpResponse(refusal.text, status=503)
    if lesson is None:
        return HttpResponse()
    board = picture(lesson.situation, lesson.why.best)
    return render(request, "games/study/_coach.html", {"why": lesson.why, "picture": board})

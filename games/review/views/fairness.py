"""How the dice are made, and how they have fallen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.review import dice_charts
from games.review.dice_totals import dice_totals

# Under this, fair dice would be so uneven less than one time in a thousand.
SUSPICIOUS = 0.001


@require_safe
def fairness_page(request: HttpRequest) -> HttpResponse:
    return render(request, "games/review/fairness.html")


@require_safe
def statistics_page(request: HttpRequest) -> HttpResponse:
    totals = dice_totals()
    chances = [dice_charts.chance_of_such_faces(total.faces) for total in totals]
    context = {
        "dice": sum(total.dice for total in totals),
        "throwers": list(zip(totals, chances, strict=True)),
        "fair": dice_charts.FAIR,
        "suspicious": SUSPICIOUS,
        "faces": dice_charts.faces_chart(totals),
        "doubles": dice_charts.doubles_chart(totals),
    }
    return render(request, "games/review/statistics.html", context)

"""A site with one more task, which a test can queue, hold up and watch through files."""

import time
from pathlib import Path

from celery import current_app, shared_task
from django.http import HttpResponse


@shared_task(name="probe")
def probe(mark, until):
    Path(mark).touch()
    while until and not Path(until).exists():
        time.sleep(0.05)


def middleware(get_response):
    """/probe?queue=…&mark=… queues it from inside the web process, whose broker may be memory."""

    def answer(request):
        if request.path != "/probe":
            return get_response(request)
        asked = request.GET
        expires = float(asked["expires"]) if "expires" in asked else None
        arguments = asked["mark"], asked.get("until")
        current_app.send_task("probe", arguments, queue=asked["queue"], expires=expires)
        return HttpResponse()

    return answer

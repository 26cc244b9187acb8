"""A player's calls as a socket sends them, in the active language."""

from collections import Counter
from typing import Any

from django.template.loader import render_to_string

from accounts.calls.kinds import KINDS
from accounts.calls.models import Call


def as_html(calls: list[Call]) -> str:
    stacked = Counter(call.kind for call in calls if KINDS[call.kind].stacks)
    banners = []
    for call in calls:
        # A stack is shown as its first call.
        if count := (stacked.pop(call.kind, 0) if KINDS[call.kind].stacks else 1):
            banners.append({"call": call, "more": count - 1})
    return render_to_string("accounts/calls/banners.html", {"banners": banners}).strip()


def as_json(calls: list[Call]) -> dict[str, Any]:
    return {"type": "calls", "calls": [_describe(call) for call in calls]}


def _describe(call: Call) -> dict[str, Any]:
    about, _, key = call.subject.partition(".")
    return {
        "id": call.pk,
        "kind": call.kind,
        "subject": call.subject,
        "table": key if about == "table" else None,
        "from": call.sender.username if call.sender else None,
        "text": call.text,
        "url": call.url,
    }

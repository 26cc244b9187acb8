"""Raising and ending calls. Each can run twice, and pages hear of it after the commit."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts import outbox
from accounts.calls.kinds import KINDS
from accounts.calls.models import Call, Device
from accounts.live.broadcast import broadcast, player_group


@transaction.atomic
def raise_call(
    *,
    player_id: int,
    kind: str,
    subject: str,
    url: str,
    sender_id: int | None = None,
    details: dict[str, Any] | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Replaces the player's call about this subject, unless that one says the same."""
    if kind not in KINDS:
        raise LookupError(f"no kind of call is registered as {kind!r}")
    content = {"kind": kind, "url": url, "sender_id": sender_id, "details": details or {}}
    standing = Call.objects.filter(player_id=player_id, subject=subject)
    if old := standing.first():
        if all(getattr(old, name) == value for name, value in content.items()):
            if old.expires_at != expires_at:
                standing.update(expires_at=expires_at)
                _tell_pages(player_id)
            return
        old.delete()
    call, created = Call.objects.get_or_create(
        player_id=player_id, subject=subject, defaults={**content, "expires_at": expires_at}
    )
    if created:
        _tell_pages(player_id)
        # A job for each device, so that one failing service repeats nothing on the others.
        for device_id in Device.objects.filter(player_id=player_id).values_list("pk", flat=True):
            outbox.add("call.push", call_id=call.pk, device_id=device_id)


def end_calls(
    *, subject: str, player_id: int | None = None, kinds: Iterable[str] | None = None
) -> None:
    calls = Call.objects.filter(subject=subject)
    if player_id is not None:
        calls = calls.filter(player_id=player_id)
    if kinds is not None:
        calls = calls.filter(kind__in=kinds)
    end_each(calls)


def end_each(calls: QuerySet[Call]) -> None:
    if players := dict(calls.values_list("pk", "player_id")):
        Call.objects.filter(pk__in=players).delete()
        for player_id in set(players.values()):
            _tell_pages(player_id)


def dismiss(*, player_id: int, call_id: int) -> None:
    """Takes a banner off all of the player's pages, with the calls stacked under it."""
    mine = Call.objects.filter(player_id=player_id)
    if call := mine.filter(pk=call_id).first():
        stack = mine.filter(kind=call.kind, pk__lte=call.pk)
        (stack if KINDS[call.kind].stacks else stack.filter(pk=call.pk)).update(is_dismissed=True)
        _tell_pages(player_id)


def _tell_pages(player_id: int) -> None:
    transaction.on_commit(partial(broadcast, player_group(player_id), {"type": "calls.changed"}))

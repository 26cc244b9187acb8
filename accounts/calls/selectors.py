from django.db.models import QuerySet
from django.utils import timezone

from accounts.calls.models import Call


def standing_calls() -> QuerySet[Call]:
    calls = Call.objects.filter(is_dismissed=False).exclude(expires_at__lte=timezone.now())
    return calls.select_related("sender")


def calls_of(player_id: int) -> list[Call]:
    """The urgent first, and then the newest."""
    calls = standing_calls().filter(player_id=player_id)
    return sorted(calls, key=lambda call: (call.is_urgent, call.pk), reverse=True)

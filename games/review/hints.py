"""Remember the turns on which a player took a hint, which are no decisions of theirs."""

from games.review.models import Hint


def record_hint(*, table_id: str, turn: int) -> None:
    """`turn` is the match's own count, as in a command. Asking twice is harmless."""
    Hint.objects.bulk_create([Hint(table_id=table_id, turn=turn)], ignore_conflicts=True)


def hinted_turns(table_id: str) -> set[int]:
    return set(Hint.objects.filter(table_id=table_id).values_list("turn", flat=True))

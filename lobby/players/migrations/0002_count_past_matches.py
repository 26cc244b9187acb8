"""Start the running totals from the matches that are already stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from django.db import migrations

BATCH = 2000


def count_past_matches(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    Result, Record, PairRecord = (
        rows(f"players.{name}").model for name in ("Result", "Record", "PairRecord")
    )
    deleted = set(rows("accounts.Player").exclude(deleted_at=None).values_list("pk", flat=True))
    programs = set(rows("accounts.Player").filter(is_program=True).values_list("pk", flat=True))
    seats = rows("games.Seat").filter(table__status="finished").order_by("table_id", "index")
    seats = seats.values_list(
        *("pk", "table_id", "player_id", "bot", "won", "games_won", "gammons_won", "rating_after"),
        *("table__is_private", "table__finished_at"),
        named=True,
    )
    records: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    pairs: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)

    def results() -> Iterator[Any]:
        for _table, (first, second) in groupby(seats.iterator(), attrgetter("table_id")):
            for seat, other in ((first, second), (second, first)):
                if seat.player_id is None or seat.player_id in deleted:
                    continue
                is_rated = seat.rating_after is not None
                gains = {"matches": 1, "private_matches": int(seat.table__is_private)}
                if seat.won is not None:
                    outcome = "wins" if seat.won else "losses"
                    gains |= {outcome: 1, f"rated_{outcome}": int(is_rated)}
                    gains |= {"games": seat.games_won, "gammons": seat.gammons_won}
                against = other.bot or ("programs" if other.player_id in programs else "people")
                records[seat.player_id, against].update(gains)
                opponent_id = None if other.player_id in deleted else other.player_id
                if opponent_id:
                    pairs[seat.player_id, opponent_id].update(gains)
                yield Result(
                    seat_id=seat.pk,
                    player_id=seat.player_id,
                    opponent_id=opponent_id,
                    is_private=seat.table__is_private,
                    is_rated=is_rated,
                    finished_at=seat.table__finished_at,
                )

    def save(model: str, unsaved: Iterator[Any]) -> None:
        while batch := list(islice(unsaved, BATCH)):
            rows(model).bulk_create(batch)

    save("players.Result", results())
    save(
        "players.Record",
        (Record(player_id=pk, against=kind, **sums) for (pk, kind), sums in records.items()),
    )
    save(
        "players.PairRecord",
        (PairRecord(player_id=a, opponent_id=b, **sums) for (a, b), sums in pairs.items()),
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [migrations.RunPython(count_past_matches, migrations.RunPython.noop)]

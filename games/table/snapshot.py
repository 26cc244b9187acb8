"""A table at one version, with all that a viewer's board is drawn from."""

from typing import Any, NamedTuple

from games.models import Table
from games.table.rows import read_table
from games.table.state import TableState


class Snapshot(NamedTuple):
    id: str
    version: int
    status: str
    stake: int
    fee: int
    invitation: str
    winner: int | None
    end: str
    state: TableState

    @classmethod
    def of(cls, table: Table, state: TableState | None = None) -> "Snapshot":
        return cls(
            table.id,
            table.version,
            table.status,
            table.stake,
            table.fee,
            table.invitation,
            table.winner,
            table.end,
            state or TableState.from_json(table.state),
        )

    @property
    def allows_hints(self) -> bool:
        return self.stake == 0 and self.state.has_bot

    def to_json(self) -> list[Any]:
        return [*self[:-1], self.state.to_json()]

    @classmethod
    def from_json(cls, data: list[Any]) -> "Snapshot":
        return cls._make([*data[:-1], TableState.from_json(data[-1])])


def load_snapshot(table_id: str) -> Snapshot:
    return Snapshot.of(read_table(table_id))

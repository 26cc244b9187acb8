"""The working copy of a locked table, which a command's handler alters."""

from datetime import datetime
from typing import Any

from games.models import Table
from games.rules import Dice
from games.rules.dice import die
from games.table.refusals import refusal
from games.table.rows import NewEvent, write_table
from games.table.state import TableState, Wait

# After these the board looks the same, so viewers get the clock alone.
CLOCK_EVENTS = {"extension", "outage", "automation"}


class Change:
    def __init__(self, table: Table, at: datetime) -> None:
        self.table = table
        self.state = TableState.from_json(table.state)
        self.at = at
        self.now = at.timestamp()
        self.events: list[NewEvent] = []
        self.columns: set[str] = set()

    def record(self, kind: str, **data: Any) -> None:
        """Every change records an event; with none, nothing is saved."""
        self.table.version += 1
        number = self.table.version
        self.events.append(NewEvent(number, kind, data))
        if kind not in CLOCK_EVENTS:
            self.state.board_version = number

    def set(self, **columns: Any) -> None:
        for name, value in columns.items():
            setattr(self.table, name, value)
        self.columns.update(columns)

    def wait_for(self, wait: Wait, seconds: float | None = None) -> None:
        self.state.wait = wait
        self.state.since = self.now
        self.state.deadline = None if seconds is None else self.now + seconds

    def seat_of(self, player_id: int) -> int:
        seat = self.state.seat_of(player_id)
        if seat is None:
            raise refusal("not_seated")
        return seat

    def expect(self, *statuses: str) -> None:
        if self.table.status not in statuses:
            raise refusal("stale")

    def throw(self) -> Dice:
        """The next two dice of the table's sequence."""
        secret = bytes.fromhex(self.table.secret)
        seeds = [occupant.seed for occupant in self.state.occupants]
        first = self.state.dice_thrown
        self.state.dice_thrown += 2
        return die(secret, seeds, first), die(secret, seeds, first + 1)

    def save(self) -> None:
        # A tournament plays its own bots against each other, so that they hold nobody up.
        is_swept = not (self.state.is_arranged and self.state.only_bots)
        write_table(self.table, self.state.to_json(), self.events, self.at, is_swept=is_swept)
        if self.columns:
            changed = {name: getattr(self.table, name) for name in self.columns}
            Table.objects.filter(pk=self.table.pk).update(**changed)

"""A table's broadcast, read once for all the sockets that it reaches."""

from functools import cached_property
from typing import Any, ClassVar

from games.live.view import TableView, view_of
from games.table.snapshot import Snapshot


class Published:
    # A group's sockets are handed one message object, and take it one after another.
    _latest: ClassVar["Published | None"] = None

    def __init__(self, message: dict[str, Any]) -> None:
        self._message = message
        self.snapshot = Snapshot.from_json(message["table"])
        state = self.snapshot.state
        self._concerns = {*state.reserved, *(o.player_id for o in state.occupants)} - {None}

    @classmethod
    def of(cls, message: dict[str, Any]) -> "Published":
        if cls._latest is None or cls._latest._message is not message:
            cls._latest = cls(message)
        return cls._latest

    def view_for(self, player_id: int | None) -> TableView:
        return view_of(self.snapshot, player_id) if player_id in self._concerns else self._watched

    @cached_property
    def _watched(self) -> TableView:
        return view_of(self.snapshot, None)

"""The board partial, drawn the same for tables, the guide and replays."""

from games.board.render import Played, Throw, render_board

__all__ = ["Played", "Throw", "render_board"]

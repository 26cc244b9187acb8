"""What happened at a daily table since a player's own last play."""

from typing import Any

from games.board.spelling import spell
from games.log import By, WrongLog, parse_log, replay
from games.models import Table
from games.rules.notation import hits
from games.table.history import match_log


def since_last_play(table: Table, seat: int, language: str) -> list[dict[str, Any]]:
    """Turns, and the results of games, oldest first. Plays are in this seat's numbering."""
    if table.started_at is None:
        return []
    log = parse_log(match_log(table))
    try:
        turns = list(replay(log))
    except WrongLog:
        return []
    entries: list[dict[str, Any]] = []
    for number, game in enumerate(log.games, 1):
        for replayed in (r for r in turns if r.game == number):
            mover, dice, steps, by = replayed.turn
            if steps and mover == seat and by == By.PLAYER:
                entries.clear()
            elif steps is not None:
                marks = hits(replayed.before.position, steps)
                entries.append(
                    {
                        "mine": mover == seat,
                        "moved": bool(steps),
                        "by_clock": by == By.CLOCK,
                        # The status line's template words each turn.
                        "blank": {
                            "name": log.players[mover].name,
                            "dice": f"{max(dice)}-{min(dice)}",
                            "play": spell(steps, marks, language, flipped=mover != seat),
                        },
                    }
                )
        if game.winner is not None:
            winner = log.players[game.winner].name
            entries.append({"winner": winner, "mine": game.winner == seat, "points": game.points})
    return entries

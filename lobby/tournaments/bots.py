"""Matches between two bots, which the tables' sweep leaves to the tournament.

However many there are, they take one place in the engine's queue, a short turn at a time. So a
person's bot waits behind one search at most.
"""

import time

from games.models import Table
from games.table.advancing import advance
from lobby.tournaments import selectors
from lobby.tournaments.models import Entry, Tournament
from lobby.tournaments.rules import knockout

TURN_SECONDS = 0.03


def tables_to_play() -> list[str]:
    """The tournaments take turns, and each puts first the matches that a person awaits."""
    running = selectors.unfinished().filter(status=Tournament.Status.PLAYING).exclude(bots="")
    return [table for each in running.order_by("?") for table in _most_awaited(each)][:3]


def _most_awaited(tournament: Tournament) -> list[str]:
    people = tournament.entries.exclude(player=None)
    # Bots have the lowest seeds.
    last_person = people.count()
    matches = tournament.matches.filter(
        outcome="", first__gt=last_person, second__gt=last_person, table__status="playing"
    )
    tables = dict(matches.order_by("?").values_list("table", "first"))
    if not tables or not tournament.is_knockout:
        return list(tables)
    pairings = [match.pairing for match in tournament.matches.exclude(winner=None)]
    beaten = {seed for pairing in pairings for seed in pairing.players if seed != pairing.winner}
    waiting = set(people.filter(status=Entry.Status.IN).values_list("seed", flat=True)) - beaten
    meets = knockout.rounds_of_meeting(tournament.rounds or 0, waiting)
    return sorted(tables, key=lambda table_id: meets[tables[table_id]])


def play_a_turn(table_id: str) -> bool:
    """False once the match is over."""
    until = time.monotonic() + TURN_SECONDS
    while advance(table_id).status == Table.Status.PLAYING:
        if time.monotonic() >= until:
            return True
    return False

from accounts.messaging import outbox
from lobby.tournaments import progress


@outbox.handler("tournaments.follow_table", on="arranged_table.changed")
def follow_table(table_id: str) -> None:
    progress.follow_table(table_id)


@outbox.handler("tournaments.make_first_round", on="tournament.changed")
def advance(tournament_id: str) -> None:
    progress.advance(tournament_id)

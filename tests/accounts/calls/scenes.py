"""For `Site.call`: what other players do, without a browser of their own."""

from games.table import commands, services
from games.table.door import apply_command


def challenge(player_id, opponent_id, **terms):
    terms = services.Terms(**terms)
    return services.open_table(player_id=player_id, terms=terms, opponent_id=opponent_id).id


def sit(table_id, player_id):
    services.take_seat(table_id=table_id, player_id=player_id)


def stand(table_id, player_id):
    apply_command(table_id=table_id, command=commands.Stand(player_id))

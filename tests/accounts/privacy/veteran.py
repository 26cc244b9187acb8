"""A player with a long past, for the test and the benchmark of deleting one."""

from accounts.models import Player
from games.models import ChatLine, Seat, Table
from tests.site import PASSWORD


def give_a_past(player_id, matches):
    """In each match the player says four lines, and the opponent four, one with their name."""
    player = Player.objects.get(pk=player_id)
    player.set_password(PASSWORD)
    player.save()
    other = Player.objects.create_user(f"Rakip{player_id}")
    terms = {"status": "finished", "length": 3, "opening": "turkish", "state": {}}
    tables = Table.objects.bulk_create(Table(**terms) for _ in range(matches))
    Seat.objects.bulk_create(
        Seat(table=table, index=index, player=seated, is_active=False)
        for table in tables
        for index, seated in enumerate((player, other))
    )
    said = [(player, "Kolay gelsin")] * 4 + [(other, "Sağ ol")] * 3
    said.append((other, f"Selam {player.username}"))
    ChatLine.objects.bulk_create(
        ChatLine(table=table, player=speaker, text=text, at=player.date_joined.replace(year=2020))
        for table in tables
        for speaker, text in said
    )

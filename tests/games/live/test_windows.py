from games.table import commands
from tests.tables import do, open_table, start


def test_a_match_that_ends_by_resigning_says_so(client, settings, ayse, mehmet):
    settings.TAVLA_MAX_GAMES = 1
    table = do(start(ayse, mehmet), commands.Resign(mehmet.pk, 1))
    assert "Mehmet resigned the game." in client.get(f"/tables/{table.id}/").text


def test_only_a_table_too_dear_for_the_bot_promises_a_refund(client, ayse, mehmet):
    for player, stake, promised in ((ayse, 1000, True), (mehmet, 500, False)):
        client.force_login(player)
        page = client.get(f"/tables/{open_table(player, stake=stake).id}/").text
        assert ("The rest of your stake is refunded" in page) == promised

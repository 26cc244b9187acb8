from games.rules.position import board
from games.table import commands
from tests.tables import act, arrange, do, let_time_pass, open_table, start


def test_a_match_that_ends_by_resigning_says_so(client, settings, ayse, mehmet):
    settings.TAVLA_MAX_GAMES = 1
    table = do(start(ayse, mehmet), commands.Resign(mehmet.pk, 1))
    assert "Mehmet resigned the game." in client.get(f"/tables/{table.id}/").text


def test_only_a_table_too_dear_for_the_bot_promises_a_refund(client, ayse, mehmet):
    for player, stake, promised in ((ayse, 1000, True), (mehmet, 500, False)):
        client.force_login(player)
        page = client.get(f"/tables/{open_table(player, stake=stake).id}/").text
        assert ("The rest of your stake is refunded" in page) == promised


def test_the_end_says_that_the_clock_played_the_match_out(client, settings, ayse, mehmet):
    settings.TAVLA_MAX_GAMES = 1
    table = start(ayse, mehmet)
    while not table.state.both_away:
        table = let_time_pass(table)
    table = arrange(table.id, position=board({1: 1}, {19: 15}))
    while table.status == "playing":
        table = let_time_pass(table)
    assert "so the clock played the match out" in client.get(f"/tables/{table.id}/").text


def test_a_daily_table_tells_all_that_happened_since_ones_last_play(client, ayse, mehmet):
    table = act(start(ayse, mehmet, clock="daily"))
    absent, other = (ayse, mehmet) if table.state.match.mover else (mehmet, ayse)
    table = do(act(table), commands.Resign(other.pk, 1))
    client.force_login(absent)
    for path in (f"/tables/{table.id}/", f"/tables/{table.id}/recent/"):
        told = client.get(path).text.split('id="recent-turns"')[-1]
        assert told.index(f"{other.username} played") < told.index("You win 2 points")
        assert "You played" not in told

import pytest

from accounts.models import Block
from games.models import SiteStatus, Table
from games.table import commands
from games.table.services import Terms, current_table_id
from lobby.tables.quick_match import quick_match
from tests.scenes import set_gold
from tests.tables import balance, do, open_table, start


@pytest.fixture
def client(client, mehmet):
    client.force_login(mehmet)
    return client


def test_a_table_opens_on_the_chosen_terms(client, mehmet):
    response = client.post("/play/table/", {"length": 7, "opening": "Combined", "stake": "1.000"})
    table = Table.objects.get(length=7, opening="combined", stake=1000, is_private=False)
    assert (response.url, balance(mehmet)) == (f"/tables/{table.id}/", 0)
    assert f'class="ribbon seated" href="/tables/{table.id}/"' in client.get("/leaderboard/").text


@pytest.mark.parametrize(
    ("fields", "problem"),
    [({"stake": 150}, "Stake: “150” is not one of these"), ({"stake": 5000}, "Not enough gold")],
)
def test_terms_that_cannot_be_had_are_explained(client, fields, problem):
    assert problem in client.post("/play/table/", fields, follow=True).text
    assert not Table.objects.exists()


def test_what_is_won_lost_and_taken_is_shown_before_sitting_down(client, ayse, mehmet):
    page = client.get(f"/tables/{open_table(ayse, stake=500).id}/join/").text
    assert all(figure in page for figure in ("+475", "−500", "<dd>25</dd>"))
    assert current_table_id(mehmet.pk) is None


def test_join_sent_three_times_happens_once(client, ayse, mehmet):
    table = open_table(ayse, stake=100)
    places = {client.post(f"/tables/{table.id}/join/").url for _ in range(3)}
    assert (places, balance(mehmet)) == ({f"/tables/{table.id}/"}, 900)


def test_a_table_that_is_too_dear_says_so(client, ayse, mehmet):
    set_gold(mehmet, 60)
    path = f"/tables/{open_table(ayse, stake=100).id}/join/"
    assert "needs 100, and you have 60" in client.get(path).text
    assert "100 is needed, and the balance is 60" in client.post(path, follow=True).text


def test_a_private_table_is_joined_only_by_its_link(client, ayse, mehmet):
    table = open_table(ayse, private=True)
    refused = client.post(f"/tables/{table.id}/join/", follow=True).text
    assert "you need its invitation link" in refused
    assert table.id not in refused
    assert client.post(f"/invitations/{table.invitation[:-1]}/").status_code == 404
    client.post(f"/invitations/{table.invitation}/")
    assert current_table_id(mehmet.pk) == table.id


def test_an_invited_stranger_is_led_through_sign_up_and_back(client, ayse):
    client.logout()
    path = f"/invitations/{open_table(ayse, private=True).invitation}/"
    assert f"/accounts/signup/?next={path}" in client.get(path).text


def test_an_old_link_says_what_became_of_the_table(client, ayse, deniz):
    closed = do(open_table(ayse), commands.Stand(ayse.pk))
    assert "has closed" in client.get(f"/tables/{closed.id}/join/").text
    assert "has been taken" in client.get(f"/tables/{start(ayse, deniz).id}/join/").text


def test_a_seated_player_is_sent_back_to_their_table(client, mehmet):
    table = open_table(mehmet)
    assert client.post("/play/quick/").url == f"/tables/{table.id}/"
    assert Table.objects.count() == 1


def test_playing_the_bot_while_seated_leads_quietly_to_that_table(client, mehmet):
    table = start(mehmet, bot="casual")
    response = client.post("/play/bot/", follow=True)
    assert response.redirect_chain == [(f"/tables/{table.id}/", 302)]
    assert "already at a table" not in response.text


def test_an_empty_lobby_invites_a_bot_game(client):
    assert 'formaction="/play/bot/"' in client.get("/lobby/").text


def test_quick_match_takes_the_nearest_rating_on_the_same_terms(mehmet, make_player):
    open_table(make_player("Can"), length=3)
    open_table(make_player("Ece"), stake=100)
    open_table(make_player("Ali"), private=True)
    open_table(make_player("Usta", rating=1900))
    near = open_table(make_player("Ayşe", rating=1450))
    assert quick_match(player=mehmet, terms=Terms()).id == near.id


def test_quick_match_passes_over_a_blocked_player(ayse, mehmet):
    Block.objects.create(player=ayse, blocked=mehmet)
    theirs = open_table(ayse)
    assert quick_match(player=mehmet, terms=Terms()).id != theirs.id


def test_nobody_sits_down_while_tables_are_stopped(client, ayse, mehmet):
    open_table(ayse)
    SiteStatus.objects.create(pk=1, tables_stopped=True)
    page = client.post("/play/quick/", follow=True).text
    assert "stopped for maintenance" in page
    assert ">Join<" not in page
    assert current_table_id(mehmet.pk) is None

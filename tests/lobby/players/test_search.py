import pytest
from django.db import connection

from accounts.models import Block, Player
from lobby.players.search import search
from tests.lobby.players.scenes import crowd_online

NAMES = ["Ayşe", "Ayşegül", "Ayla", "IŞIK", "İpek", "a_b", "axb", "Çağrı.K", "Çağrı-K"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ay", ["Ayla", "Ayşe", "Ayşegül"]),
        (" AYŞE ", ["Ayşe", "Ayşegül"]),
        ("aysegul", ["Ayşegül"]),
        ("ışı", ["IŞIK"]),
        ("Ipek", ["İpek"]),
        ("@ipek", ["İpek"]),
        ("a_", ["a_b"]),
        ("cagri.", ["Çağrı.K"]),
        *((text, []) for text in ("", "şe", "%", "a\0", "ay[", "a" * 31)),
    ],
)
def test_a_name_is_found_by_its_start(db, text, found):
    Player.objects.bulk_create(Player(username=name) for name in NAMES)
    assert [player.username for player in search(text)] == found


def test_the_search_reads_an_index(db):
    crowd_online(2000)
    connection.cursor().execute("ANALYZE accounts_player")
    for text in ("a", "uğur"):
        plan = search(text)[:21].explain()
        assert "name_key" in plan
        assert "SCAN" not in plan
        assert "Seq Scan" not in plan


def test_guests_and_banned_or_blocked_players_are_not_found(client, ayse, make_player):
    make_player("Mert")
    make_player("Merve", is_guest=True)
    make_player("Meral", is_active=False)
    Block.objects.create(player=make_player("Meriç"), blocked=ayse)
    client.force_login(ayse)
    found = client.get("/players/?q=mer", headers={"HX-Request": "true"}).text
    assert (found.count("<li"), "Mert" in found, "<html" in found) == (1, True, False)
    assert "starts with “&lt;b&gt;”" in client.get("/players/", {"q": "<b>"}).text

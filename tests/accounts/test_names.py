import unicodedata

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.models import Player
from accounts.names import is_reserved
from tests.accounts.visits import sign_in, sign_up, who_is

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "spelling", ["ışık", "IŞIK", " Işık ", unicodedata.normalize("NFD", "Işık")]
)
def test_every_spelling_of_a_name_is_one_account(client, make_player, spelling):
    player = make_player("Işık")
    assert "That name is taken." in sign_up(client, spelling).text
    sign_in(client, spelling)
    assert who_is(client) == player


def test_the_database_refuses_a_second_spelling(make_player):
    make_player("İlker")
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username="ilker")])


def test_a_rename_moves_the_key(ayse):
    ayse.username = "Şule"
    ayse.save(update_fields=["username"])
    assert Player.objects.named("ŞULE").get() == ayse


@pytest.mark.parametrize(
    "name",
    [
        "admin",
        "ADMİN",
        "a.d.m.i.n",
        "Adm1n7",
        "MasterBot",
        "usta_bot",
        "b0t_7",
        "Yönetici",
        "AliBot",
    ],
)
def test_names_of_bots_and_staff_are_reserved(name):
    assert is_reserved(name)


@pytest.mark.parametrize(
    "name", ["Talbot", "Botan", "badminton", "Stafford", "Usta", "Modacı", "1907"]
)
def test_a_name_that_only_contains_a_title_is_free(name):
    assert not is_reserved(name)


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("Master_bot", "mistaken for a bot"),
        ("Den1z", "mistaken for a bot or for staff"),
        ("Аyşe", "cannot hold “А”"),  # A Cyrillic A.
        ("Ali Veli", "cannot hold a space"),
        ("<b>x", "cannot hold “&lt;”"),
        ("..", "starts with a letter"),
        ("A", "from 2 to 30"),
    ],
)
def test_a_refused_name_is_told_why(client, make_player, name, problem):
    make_player("Deniz", is_staff=True)
    assert problem in sign_up(client, name).text
    assert Player.objects.count() == 1


def test_createsuperuser_may_take_a_reserved_name_but_not_a_taken_one(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "uzun-bir-parola")
    options = {"interactive": False, "email": "ops@example.com", "verbosity": 0}
    call_command("createsuperuser", username="admin", **options)
    sign_in(client, "ADMIN", "uzun-bir-parola")
    assert who_is(client).is_superuser
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="ADMİN", **options)

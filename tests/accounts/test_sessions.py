"""Against the real server: which sockets close, and limits that outlive a process."""

from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from accounts.models import Player
from accounts.sessions import still_signed_in
from tests.site import PASSWORD, Site, Visitor

SIGNED_OUT, CONNECT_AGAIN = 4401, 4429


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("sessions") / "data", TAVLA_SIGN_UPS_PER_ADDRESS=2) as site:
        yield site


def two_sessions(player_id):
    """Runs backstage."""
    player = Player.objects.get(pk=player_id)
    player.set_password(PASSWORD)
    player.save()
    clients = Client(), Client()
    for client in clients:
        client.force_login(player)
    return [client.session.session_key for client in clients]


def sign_up_from_another_process(name):
    """Runs backstage."""
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client(headers={"host": "localhost"}).post("/accounts/signup/", fields).status_code


@pytest.fixture
def devices(site):
    """Ayşe's laptop with its socket, and her phone's socket."""
    keys = site.call(f"{__name__}.two_sessions", site.player("Ayşe").id)
    laptop, phone = (Visitor(site, session=key) for key in keys)
    with laptop.connect("/ws/site/") as here, phone.connect("/ws/site/") as there:
        for line in (here, there):
            line.until('id="balance"')
        yield laptop, here, there


def close_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        line.until("never sent", seconds=10)
    return closed.value.rcvd.code


def test_signing_out_closes_that_session_only(devices):
    laptop, here, there = devices
    laptop.post("/accounts/logout/")
    assert close_code(here) == SIGNED_OUT
    there.send("anything")
    assert there.refusal() == "malformed"


def test_a_new_password_closes_the_others_and_reconnects_this_one(devices):
    laptop, here, there = devices
    new = {"password1": "yeni-parola-66", "password2": "yeni-parola-66"}
    laptop.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert (close_code(here), close_code(there)) == (CONNECT_AGAIN, SIGNED_OUT)


@pytest.mark.parametrize("ending", ["signed out", "new password", "banned"])
def test_the_regular_check_finds_a_session_that_ended_without_word(ayse, mehmet, ending):
    hers, his = Client(), Client()
    hers.force_login(ayse)
    his.force_login(mehmet)
    keys = {hers.session.session_key, his.session.session_key}
    assert still_signed_in(keys) == keys
    if ending == "signed out":
        hers.session.delete()
    elif ending == "new password":
        ayse.set_password("yeni-parola-66")
    else:
        ayse.is_active = False
    ayse.save()
    assert still_signed_in(keys) == {his.session.session_key}


def test_no_header_moves_the_sites_links(site):
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [("Daphne-Root-Path", "/elsewhere")]
    page = opener.open(f"{site.url}/lobby/").read().decode()
    assert 'href="/accounts/signup/' in page
    assert "elsewhere" not in page


def test_a_cookie_that_no_database_could_hold_is_no_session(client, db):
    assert client.get("/lobby/", headers={"cookie": r'sessionid="abcdefgh\000"'}).status_code == 200


def test_deleting_the_account_closes_every_socket(devices):
    laptop, here, there = devices
    laptop.post("/accounts/delete/", password=PASSWORD)
    assert (close_code(here), close_code(there)) == (SIGNED_OUT, SIGNED_OUT)


def test_the_limit_on_sign_ups_holds_across_processes(site):
    for name in ("Bir", "İki"):
        assert site.call(f"{__name__}.sign_up_from_another_process", name) == 302
    with pytest.raises(HTTPError, match="429"):
        Visitor(site).post(
            "/accounts/signup/", username="Üç", password1=PASSWORD, password2=PASSWORD
        )

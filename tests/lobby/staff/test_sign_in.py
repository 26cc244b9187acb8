import time

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret, hotp_value
from django.conf import settings

from tests.site import PASSWORD


def sign_in(client, name, password=PASSWORD):
    form = client.get("/admin/", follow=True).redirect_chain[-1][0]
    return client.post(form, {"username": name, "password": password}, follow=True)


def test_the_form_that_admin_leads_to_ends_at_admin(support, client):
    response = sign_in(client, "SELİN")
    assert (response.status_code, response.request["PATH_INFO"]) == (200, "/admin/")


def test_the_form_leads_to_admin_when_opened_by_itself(support, client):
    response = client.post("/admin/login/", {"username": "Selin", "password": PASSWORD})
    assert response.url == "/admin/"


def test_a_player_does_not_get_in(ayse, client):
    assert sign_in(client, "Ayşe").status_code == 403


def test_failures_on_the_players_form_count_against_the_staffs(support, client):
    for _ in range(settings.TAVLA_FAILED_SIGN_INS_PER_NAME):
        client.post("/accounts/login/", {"login": "Selin", "password": "wrong"})
    assert "Too many failed" in sign_in(client, "Selin").text
    assert "_auth_user_id" not in client.session


def test_a_second_factor_is_asked_for_before_admin_opens(support, client):
    secret = generate_totp_secret()
    TOTP.activate(support.player, secret)
    step = sign_in(client, "Selin").request["PATH_INFO"]
    assert "_auth_user_id" not in client.session
    assert client.post(step, {"code": "not it"}).status_code == 200
    code = f"{hotp_value(secret, int(time.time()) // 30):06}"
    assert client.post(step, {"code": code}).url == "/admin/"

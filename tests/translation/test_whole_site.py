"""Walk the site in Turkish, noting every message that falls back to English, whoever wrote it."""

import html
import re

import pytest
from django.test import Client
from django.utils.translation import trans_real

from tests import tables
from tests.site import PASSWORD

UNLINKED = ["/accounts/logout/", "/accounts/confirm-email/x/", "/accounts/2fa/", "/no-such-page/"]
BAD_FORMS = {
    "/accounts/signup/": {"username": "a b", "password1": "123", "password2": "4", "email": "x"},
    "/accounts/login/": {"login": "Ayşe", "password": "yanlış"},
    "/accounts/password/reset/": {"email": ""},
}


@pytest.fixture
def untranslated(monkeypatch):
    turkish, missed = trans_real.translation("tr"), set()

    def watch(name, key):
        translate = getattr(turkish, name)

        def watched(message, *rest):
            if turkish._catalog.get(key(message)) is None and "\x04" not in message:
                missed.add(message)
            return translate(message, *rest)

        monkeypatch.setattr(turkish, name, watched)

    watch("gettext", lambda message: message)
    watch("ngettext", lambda message: (message, 0))
    return missed


def walk(client, *paths):
    """Follows links, opening one page of each kind. Returns the paths opened."""
    waiting, opened = list(paths), {}
    while waiting:
        path = waiting.pop()
        kind = re.sub(r"\d+|(?<=exercises/).+", "", path)
        if kind not in opened:
            opened[kind] = path
            response = client.get(path, follow=True)
            if "html" in response["Content-Type"]:
                links = re.findall(r'<a [^>]*href="(/[^"?#]*)', response.text)
                waiting += map(html.unescape, links)
    return set(opened.values())


def test_no_page_falls_back_to_english(untranslated, ayse, mehmet, django_user_model):
    match = tables.play_out(tables.start(ayse, mehmet, length=3, stake=100))
    client = Client(headers={"Accept-Language": "tr"})
    for path, fields in BAD_FORMS.items():
        assert client.post(path, fields).status_code == 200
    opened = walk(client, "/")
    client.force_login(django_user_model.objects.create_superuser("Deniz", password=PASSWORD))
    opened |= walk(client, "/", f"/tables/{match.id}/", *UNLINKED)
    assert {"/accounts/signup/", "/tr/guide/rules/", "/admin/", f"/matches/{match.id}/"} <= opened
    assert sorted(untranslated - {"Türkçe"}) == []

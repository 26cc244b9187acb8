import json
import re
import struct

import pytest
from django.contrib.staticfiles import finders

pytestmark = pytest.mark.django_db


def links(page):
    found = re.search(r'rel="manifest" href="([^"]*)" data-worker="([^"]*)"', page.text)
    return found[1], found[2].replace("&amp;", "&")


@pytest.mark.parametrize("path", ["/", "/lobby/", "/guide/", "/accounts/login/", "/nowhere/"])
def test_every_page_links_the_manifest(client, path):
    manifest = client.get(links(client.get(path))[0])
    assert manifest["Content-Type"] == "application/manifest+json"
    assert (manifest.json()["start_url"], manifest.json()["display"]) == ("/", "standalone")


def test_the_icons_are_as_large_as_the_manifest_says(client):
    sizes = set()
    for icon in client.get("/manifest.webmanifest").json()["icons"]:
        with open(finders.find(icon["src"].removeprefix("/static/")), "rb") as png:
            sizes.add(size := "{}x{}".format(*struct.unpack(">II", png.read(24)[16:])))
        assert icon["sizes"] == size
    assert sizes == {"192x192", "512x512"}


def test_a_release_or_a_language_gives_the_worker_a_new_address(client, settings):
    first = links(client.get("/"))[1]
    turkish = links(client.get("/", headers={"Accept-Language": "tr"}))[1]
    settings.STATIC_URL = "/next-release/"
    assert len({first, turkish, links(client.get("/"))[1]}) == 3
    assert "/offline/?lang=tr" in client.get(turkish).text


def test_the_page_for_no_network_is_the_same_for_everyone_and_needs_only_kept_files(client, ayse):
    files = json.loads(re.search("FILES = (.*);", client.get("/service-worker.js").text)[1])
    for_a_visitor = client.get(files["page"]).text
    client.force_login(ayse)
    assert client.get(files["page"]).text == for_a_visitor
    assert set(re.findall(r'"(/static/[^"]*)"', for_a_visitor)) == set(files["assets"])

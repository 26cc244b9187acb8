from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.refusal import Refusal
from accounts.wallet.top_up import top_up
from tests.scenes import set_gold
from tests.tables import balance, open_table


def test_the_lobby_offers_the_top_up_until_it_is_taken(client, ayse):
    set_gold(ayse, 120)
    client.force_login(ayse)
    assert "Take 380 gold" in client.get("/lobby/").text
    page = client.post("/gold/top-up/", {"next": "/lobby/"}, follow=True).text
    assert "You received 380 gold." in page
    assert "Take 380 gold" not in page
    assert balance(ayse) == 500


def test_staked_gold_counts(ayse):
    set_gold(ayse, 300)
    open_table(ayse, stake=200)
    assert top_up(ayse.pk) == 200


def test_staking_everything_earns_no_top_up(ayse):
    open_table(ayse, stake=1000)
    with pytest.raises(Refusal, match="enough_gold"):
        top_up(ayse.pk)


def test_there_is_one_top_up_a_day(ayse, monkeypatch):
    noon = timezone.now().replace(hour=12)
    monkeypatch.setattr(timezone, "now", lambda: noon)
    set_gold(ayse, 499)
    assert top_up(ayse.pk) == 1
    set_gold(ayse, 0)
    with pytest.raises(Refusal, match="topped_up_today"):
        top_up(ayse.pk)
    monkeypatch.setattr(timezone, "now", lambda: noon + timedelta(hours=12))
    assert top_up(ayse.pk) == 500


def test_a_player_is_told_when_the_next_top_up_comes(client, ayse, monkeypatch):
    evening = timezone.now().replace(hour=21, minute=0, second=0, microsecond=0)
    monkeypatch.setattr(timezone, "now", lambda: evening)
    midnight = f'datetime="{(evening + timedelta(hours=3)).isoformat()}"'
    client.force_login(ayse)
    set_gold(ayse, 0)
    assert midnight not in client.get("/gold/").text
    top_up(ayse.pk)
    assert midnight in client.get("/gold/").text
    assert midnight not in client.get("/lobby/").text
    set_gold(ayse, 0)
    assert midnight in client.get("/lobby/").text
    assert "comes in 3\xa0hours" in client.post("/gold/top-up/", follow=True).text

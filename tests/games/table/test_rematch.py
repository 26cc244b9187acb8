from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Table
from games.table import commands, services
from games.table.snapshot import load_snapshot
from tests.tables import balance, do, let_time_pass, refused, start


def offer(table, player):
    return services.offer_rematch(table_id=table.id, player_id=player.pk)


def finished(loser, winner=None, **terms):
    return do(start(loser, winner, **terms), commands.Forfeit(loser.pk))


def test_a_rematch_is_a_new_table_with_its_own_secret_and_escrow(ayse, mehmet):
    old = finished(ayse, mehmet, stake=100, length=7, opening="combined", private=True)
    assert not offer(old, ayse).state.rematch_id
    with refused("stale", old):
        offer(old, ayse)
    new = load_snapshot(offer(old, mehmet).state.rematch_id)
    match = new.state.match
    assert (new.status, new.stake, match.length, match.opening) == ("starting", 100, 7, "combined")
    assert new.state.commitment != old.state.commitment
    assert (new.terms, new.invitation) == (old.terms, "")
    assert (balance(ayse), balance(mehmet)) == (800, 995)


def test_a_bot_always_accepts(ayse):
    new = load_snapshot(offer(finished(ayse, bot="strong"), ayse).state.rematch_id)
    assert new.state.at(1).bot == "strong"


@pytest.mark.parametrize("offered", [False, True])
def test_a_player_who_cannot_pay_neither_offers_nor_accepts(ayse, mehmet, offered):
    old = finished(ayse, mehmet, stake=1000)
    if offered:
        offer(old, mehmet)
    with refused("not_enough_gold", old):
        offer(old, ayse)
    assert (Table.objects.count(), balance(ayse), balance(mehmet)) == (1, 0, 1950)


def test_an_offer_expires_or_is_declined(ayse, mehmet):
    old = finished(ayse, mehmet)
    assert not let_time_pass(offer(old, ayse)).state.at(0).ready
    assert not offer(old, mehmet).state.rematch_id
    assert not do(old, commands.DeclineRematch(ayse.pk)).state.at(1).ready


def test_an_expired_offer_cannot_be_accepted_before_the_sweep_has_seen_it(ayse, mehmet):
    old = finished(ayse, mehmet)
    do(old, commands.OfferRematch(ayse.pk), now=timezone.now() - timedelta(minutes=2))
    assert not offer(old, mehmet).state.rematch_id

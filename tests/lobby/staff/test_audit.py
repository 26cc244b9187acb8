import pytest
from django.core.management import CommandError, call_command

from accounts.wallet import ledger
from accounts.wallet.models import Transfer, Wallet
from games.models import Table
from lobby.staff.audit import Difference, audit
from tests.ledger import unguarded
from tests.scenes import beat
from tests.tables import open_table, start


def test_whole_books_pass(ayse, mehmet, capsys):
    beat(ayse, mehmet, stake=100)
    open_table(ayse, stake=200)
    call_command("audit")
    assert "The books balance." in capsys.readouterr().out


def test_a_corrupted_balance_is_named_and_fails_the_command(ayse, capsys):
    Wallet.objects.filter(owner=ayse).update(balance=1007)
    with pytest.raises(CommandError):
        call_command("audit")
    assert capsys.readouterr().out.splitlines() == [
        f"player:{ayse.pk} (Ayşe): the balance is 1007, but its transfers come to 1000",
        "all wallets: the balance is 7, but the sum must be 0",
    ]


def test_a_changed_transfer_shows_at_both_ends(ayse):
    with unguarded():
        Transfer.objects.update(amount=900)
    assert {d.subject for d in audit()} == {"mint", f"player:{ayse.pk} (Ayşe)"}


def test_a_finished_table_that_still_holds_gold_is_named(ayse, mehmet):
    table = start(ayse, mehmet, stake=100)
    Table.objects.update(status="finished")
    assert audit() == [Difference("escrow", f"escrow:{table.id}", 200, 0)]


def test_a_stake_that_was_never_paid_is_named(ayse):
    table = open_table(ayse)
    Table.objects.update(stake=100)
    assert audit() == [Difference("escrow", f"escrow:{table.id}", 0, 100)]


def test_an_escrow_without_a_table_is_named(ayse):
    source, target = ledger.wallet_of(ayse.pk), ledger.escrow("lost")
    ledger.transfer(key="stray", source=source, target=target, amount=5, reason="stake")
    assert audit() == [Difference("escrow", "escrow:lost", 5, 0)]

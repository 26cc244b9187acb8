import pytest
from django.db import IntegrityError, transaction

from accounts.refusal import Refusal
from accounts.wallet import ledger
from accounts.wallet.models import Transfer, Wallet
from tests.tables import balance


def pay_the_house(player, amount, key="test"):
    wallet, reason = ledger.wallet_of(player.pk), Transfer.Reason.FEE
    return ledger.transfer(
        key=key, source=wallet, target=ledger.house(), amount=amount, reason=reason
    )


def test_a_new_account_is_welcomed_once(ayse):
    assert [balance(ayse), balance(ayse), ledger.mint().balance] == [1000, 1000, -1000]


def test_a_repeated_key_pays_once(ayse):
    assert pay_the_house(ayse, 300)
    assert pay_the_house(ayse, 300) is None
    assert (balance(ayse), ledger.house().balance) == (700, 300)


def test_too_little_gold_is_refused_with_both_amounts(ayse):
    with pytest.raises(Refusal) as refused:
        pay_the_house(ayse, 1001)
    assert refused.value.text == "Not enough gold: 1,001 is needed, and the balance is 1,000."
    assert balance(ayse) == 1000


def test_the_database_refuses_an_overdraft(ayse):
    with pytest.raises(IntegrityError):
        Wallet.objects.filter(owner=ayse).update(balance=-1)


def test_the_database_refuses_a_negative_transfer(ayse):
    with pytest.raises(IntegrityError):
        pay_the_house(ayse, -5)


def test_a_transfer_is_never_changed_or_deleted(ayse):
    made = pay_the_house(ayse, 5)
    with pytest.raises(TypeError):
        made.save()
    with pytest.raises(TypeError):
        made.delete()


@pytest.mark.parametrize("verb", ["update", "delete"])
def test_the_database_refuses_to_change_or_delete_a_transfer(ayse, verb):
    changes = {"amount": 9} if verb == "update" else {}
    with pytest.raises(IntegrityError, match="add one that reverses it"), transaction.atomic():
        getattr(Transfer.objects.all(), verb)(**changes)
    assert Transfer.objects.get().amount == 1000


def test_a_key_is_not_reused_for_another_transfer(ayse, mehmet):
    pay_the_house(ayse, 300)
    for player, amount in [(ayse, 301), (mehmet, 300)]:
        with pytest.raises(ledger.KeyReused):
            pay_the_house(player, amount)
    assert (balance(ayse), balance(mehmet)) == (700, 1000)

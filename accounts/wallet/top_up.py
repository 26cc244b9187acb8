"""The daily top-up."""

from datetime import UTC

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.refusal import Refusal
from accounts.wallet import escrows, ledger
from accounts.wallet.models import Transfer, Wallet


def top_up_on_offer(wallet: Wallet) -> int:
    """How much this wallet's owner could take now."""
    if wallet.balance >= settings.TAVLA_TOP_UP_GOLD or _is_a_guests(wallet) or _taken_today(wallet):
        return 0
    return _shortfall(wallet)


@transaction.atomic
def top_up(player_id: int) -> int:
    """Raise the balance plus staked gold to the daily floor, and return what was given."""
    wallet, mint = ledger.wallet_of(player_id), ledger.mint()
    if _is_a_guests(wallet):
        raise Refusal("needs_account", _("Guests have no gold. Sign up to get some."))
    # Under this lock no stake can leave the wallet or come back to it.
    wallet = ledger.lock(wallet, mint)[wallet.pk]
    if _taken_today(wallet):
        raise Refusal(
            "topped_up_today", _("You have had today’s top-up. A new day starts at 00:00 UTC.")
        )
    amount = _shortfall(wallet)
    if not amount:
        raise Refusal(
            "enough_gold",
            _("The top-up is for players with under %(floor)s gold, counting what is staked."),
            floor=settings.TAVLA_TOP_UP_GOLD,
        )
    ledger.transfer(
        key=_key(wallet), source=mint, target=wallet, amount=amount, reason=Transfer.Reason.TOP_UP
    )
    return amount


def staked_gold(wallet: Wallet) -> int:
    return escrows.staked_by(wallet.owner_id or 0)


def _is_a_guests(wallet: Wallet) -> bool:
    return bool(wallet.owner and wallet.owner.is_guest)


def _shortfall(wallet: Wallet) -> int:
    return max(0, settings.TAVLA_TOP_UP_GOLD - wallet.balance - staked_gold(wallet))


def _key(wallet: Wallet) -> str:
    return f"{wallet.name}:top_up:{timezone.now().astimezone(UTC).date()}"


def _taken_today(wallet: Wallet) -> bool:
    return Transfer.objects.filter(key=_key(wallet)).exists()

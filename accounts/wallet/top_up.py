"""The daily top-up."""

from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext_lazy as _

from accounts.refusal import Refusal
from accounts.wallet import escrows, ledger
from accounts.wallet.models import Transfer, Wallet


def top_up_on_offer(wallet: Wallet) -> int:
    """How much this wallet's owner could take now."""
    if wallet.balance >= settings.TAVLA_TOP_UP_GOLD or _is_a_guests(wallet) or _taken_today(wallet):
        return 0
    return _shortfall(wallet)


def next_top_up_at(wallet: Wallet) -> datetime | None:
    """None unless today's has been taken."""
    return _next_day() if _taken_today(wallet) else None


@transaction.atomic
def top_up(player_id: int) -> int:
    """Raise the balance plus staked gold to the daily floor, and return what was given."""
    wallet, mint = ledger.wallet_of(player_id), ledger.mint()
    if _is_a_guests(wallet):
        raise Refusal("needs_account", _("Guests have no gold. Sign up to get some."))
    # Under this lock no stake can leave the wallet or come back to it.
    wallet = ledger.lock(wallet, mint)[wallet.pk]
    if _taken_today(wallet):
        text = _("You have had today’s top-up. The next one comes in %(wait)s.")
        raise Refusal("topped_up_today", text, wait=timeuntil(_next_day(), timezone.now()))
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


def _next_day() -> datetime:
    return datetime.combine(timezone.now().astimezone(UTC) + timedelta(days=1), time(), UTC)


def _key(wallet: Wallet) -> str:
    return f"{wallet.name}:top_up:{timezone.now().astimezone(UTC).date()}"


def _taken_today(wallet: Wallet) -> bool:
    return Transfer.objects.filter(key=_key(wallet)).exists()

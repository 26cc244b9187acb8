from datetime import datetime

from django import template
from django.conf import settings

from accounts.wallet.models import Wallet
from accounts.wallet.top_up import next_top_up_at

register = template.Library()


@register.filter
def awaited_top_up(wallet: Wallet | None) -> datetime | None:
    """When the next top-up comes, for a player who is short and has had today's."""
    if wallet and wallet.balance < settings.TAVLA_TOP_UP_GOLD:
        return next_top_up_at(wallet)
    return None

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language

from accounts.wallet.ledger import wallet_of
from games.models import SiteStatus
from games.table.services import current_table_id


def header(request: HttpRequest) -> dict[str, Any]:
    """What every page's header shows. Lazy, so that a fragment pays for none of it."""
    status: Any = SimpleLazyObject(SiteStatus.current)
    context = {"site_status": status, "site_notice": lambda: status.notice_in(get_language())}
    player_id = getattr(getattr(request, "user", None), "pk", None)
    if player_id:
        context["wallet"] = SimpleLazyObject(lambda: wallet_of(player_id))
        context["seated_at"] = SimpleLazyObject(lambda: current_table_id(player_id) or "")
    return context

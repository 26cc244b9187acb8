"""Granting gold and taking it back."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.wallet import ledger
from accounts.wallet.models import Transfer, Wallet
from lobby.staff.models import StaffAction
from lobby.staff.services.log import ActionRequest, log_action


@transaction.atomic
def grant_gold(request: ActionRequest, player: Player, *, amount: int) -> None:
    log_action(request, StaffAction.Kind.GRANT, player=player, detail=f"+{amount}")
    if player.is_guest:
        raise Refusal("needs_account", _("Guests have no gold."))
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk, deleted_at=None):
        raise Refusal("account_deleted", _("This account has been deleted."))
    _move(request, ledger.mint(), ledger.wallet_of(player.pk), amount, Transfer.Reason.GRANT)


@transaction.atomic
def take_back_gold(request: ActionRequest, player: Player, *, amount: int) -> None:
    log_action(request, StaffAction.Kind.TAKE_BACK, player=player, detail=f"-{amount}")
    _move(request, ledger.wallet_of(player.pk), ledger.mint(), amount, Transfer.Reason.TAKE_BACK)


def _move(
    request: ActionRequest, source: Wallet, target: Wallet, amount: int, reason: Transfer.Reason
) -> None:
    key = f"staff:{request.key}"
    ledger.transfer(
        key=key, source=source, target=target, amount=amount, reason=reason, note=request.reason
    )

"""Putting things right: gold, and tables that should not count."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.wallet import ledger
from accounts.wallet.models import Transfer, Wallet
from games.models import Table
from games.table import commands
from games.table.door import apply_command
from lobby.staff.models import StaffAction
from lobby.staff.services.log import Order, check_may_act_on, record


@transaction.atomic
def grant_gold(order: Order, player: Player, *, amount: int) -> None:
    record(order, StaffAction.Kind.GRANT, player=player, detail=f"+{amount}")
    _move(order, ledger.mint(), ledger.wallet_of(player.pk), amount, Transfer.Reason.GRANT)


@transaction.atomic
def take_back_gold(order: Order, player: Player, *, amount: int) -> None:
    record(order, StaffAction.Kind.TAKE_BACK, player=player, detail=f"-{amount}")
    _move(order, ledger.wallet_of(player.pk), ledger.mint(), amount, Transfer.Reason.TAKE_BACK)


def _move(
    order: Order, source: Wallet, target: Wallet, amount: int, reason: Transfer.Reason
) -> None:
    key = f"staff:{order.key}"
    ledger.transfer(
        key=key, source=source, target=target, amount=amount, reason=reason, note=order.reason
    )


@transaction.atomic
def void_table(order: Order, table: Table) -> None:
    record(order, StaffAction.Kind.VOID, table=table)
    for player in Player.objects.filter(seats__table=table):
        check_may_act_on(order.staff, player)
    try:
        apply_command(table_id=table.id, command=commands.Void(order.reason))
    except Refusal as cause:
        raise Refusal("table_over", _("This table has ended, so it cannot be voided.")) from cause

"""Voiding a table."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.models import Table
from games.table import commands
from games.table.door import apply_command
from lobby.staff.models import StaffAction
from lobby.staff.services.log import ActionRequest, check_may_act_on, log_action


@transaction.atomic
def void_table(request: ActionRequest, table: Table) -> None:
    log_action(request, StaffAction.Kind.VOID, table=table)
    for player in Player.objects.filter(seats__table=table):
        check_may_act_on(request.staff, player)
    try:
        apply_command(table_id=table.id, command=commands.Void(request.reason))
    except Refusal as cause:
        raise Refusal("table_over", _("This table has ended, so it cannot be voided.")) from cause

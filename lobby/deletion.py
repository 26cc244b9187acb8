"""Deleting an account. Its row stays, nameless, to keep the ledger and histories whole."""

import re
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Player
from accounts.sessions import close_sockets
from accounts.wallet import ledger
from accounts.wallet.models import Transfer
from games.models import ChatLine, Seat
from games.table import services
from lobby.staff.models import Report


def delete_account(player_id: int) -> None:
    # Leaving is a transaction of its own, because the door locks a table before its players.
    while not _erase_unless_seated(player_id):
        services.remove_from_table(player_id)
    close_sockets(player_id)


@transaction.atomic
def _erase_unless_seated(player_id: int) -> bool:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    if services.current_table_id(player_id):
        return False
    _erase_identity(player)
    _close_wallet(player_id)
    return True


def _erase_identity(player: Player) -> None:
    _erase_words(player)
    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Authenticator.objects.filter(user=player).delete()
    player.groups.clear()
    player.user_permissions.clear()
    # No name that can be signed up for holds a tilde.
    player.username, player.email, player.language = f"~{player.pk}", "", ""
    player.is_active = player.is_staff = player.is_superuser = False
    player.last_login, player.deleted_at = None, timezone.now()
    player.set_unusable_password()
    player.save()


def _erase_words(player: Player) -> None:
    """Their chat goes, but for lines that were reported. So does their name from others' words."""
    reported = Report.objects.filter(player=player, line__isnull=False).values("line")
    player.chat.exclude(pk__in=reported).delete()
    name = re.escape(player.name_key).replace("i", "[iıİI]")
    mention = re.compile(rf"(?<!\w){name}(?!\w)", re.IGNORECASE)
    tables = Seat.objects.filter(player=player).values("table")
    _blank_out(mention, ChatLine.objects.filter(table__in=tables), "text")
    _blank_out(mention, Report.objects.filter(Q(player=player) | Q(reporter=player)), "details")


def _blank_out(mention: re.Pattern[str], rows: QuerySet[Any], field: str) -> None:
    for pk, text in list(rows.values_list("pk", field)):
        if mention.search(text):
            rows.filter(pk=pk).update(**{field: mention.sub("…", text)})


def _close_wallet(player_id: int) -> None:
    wallet, mint = ledger.wallet_of(player_id), ledger.mint()
    ledger.transfer(
        key=f"{wallet.name}:closure",
        source=wallet,
        target=mint,
        amount=ledger.lock(wallet, mint)[wallet.pk].balance,
        reason=Transfer.Reason.CLOSURE,
    )

"""Deleting an account. Its row stays, nameless, to keep the ledger and histories whole."""

import re

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Block, Player
from accounts.sessions import close_sockets
from accounts.wallet import ledger
from accounts.wallet.models import Transfer
from games.models import ChatLine, Seat
from games.table import services


def delete_account(player_id: int) -> None:
    # Three transactions, because the table's door locks a table before its players.
    _erase_identity(player_id)
    services.remove_from_table(player_id)
    _close_wallet(player_id)
    close_sockets(player_id)


@transaction.atomic
def _erase_identity(player_id: int) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    _erase_chat(player)
    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    if authenticators := getattr(player, "authenticator_set", None):
        authenticators.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    # No name that can be signed up for holds a tilde.
    player.username, player.email, player.language = f"~{player.pk}", "", ""
    player.is_active = player.is_staff = player.is_superuser = False
    player.last_login, player.deleted_at = None, timezone.now()
    player.set_unusable_password()
    player.save()


def _erase_chat(player: Player) -> None:
    """Their own lines go, and so does their name from what opponents wrote."""
    player.chat.all().delete()
    tables = Seat.objects.filter(player=player).values("table")
    name = re.escape(player.name_key).replace("i", "[iıİI]")
    mention = re.compile(rf"(?<!\w){name}(?!\w)", re.IGNORECASE)
    for line in list(ChatLine.objects.filter(table__in=tables).exclude(text="")):
        if mention.search(line.text):
            line.text = mention.sub("…", line.text)
            line.save(update_fields=["text"])


@transaction.atomic
def _close_wallet(player_id: int) -> None:
    wallet, mint = ledger.wallet_of(player_id), ledger.mint()
    ledger.transfer(
        key=f"{wallet.name}:closure",
        source=wallet,
        target=mint,
        amount=ledger.lock(wallet, mint)[wallet.pk].balance,
        reason=Transfer.Reason.CLOSURE,
    )

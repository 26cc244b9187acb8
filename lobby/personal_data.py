"""Everything that the site holds on a player, for them to download."""

from typing import Any

from allauth.account.models import EmailAddress
from django.urls import reverse

from accounts.models import Player
from accounts.wallet.ledger import wallet_of
from games.chat import words_of
from games.forms import PreferencesForm
from games.models import Seat
from lobby import records
from lobby.staff.models import Report
from lobby.statement import lines_of, transfers_of

ACCOUNT_FIELDS = [
    "username",
    "email",
    "date_joined",
    "last_login",
    "language",
    "rating",
    "experience",
    "muted_until",
    "suspended_until",
]


def personal_data(player: Player) -> dict[str, Any]:
    wallet = wallet_of(player.pk)
    seats = records.with_opponents(records.finished_seats(player))
    return {
        "account": {name: getattr(player, name) for name in ACCOUNT_FIELDS},
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "preferences": {name: getattr(player, name) for name in PreferencesForm.Meta.fields},
        "gold": {
            "balance": wallet.balance,
            "transfers": [line._asdict() for line in lines_of(wallet, transfers_of(wallet))],
        },
        "matches": [_match(seat) for seat in seats.iterator(chunk_size=500)],
        "chat": [
            {"table_id": line.table_id, "at": line.at, "text": words_of(line)}
            for line in player.chat.order_by("pk")
        ],
        "reports_made": list(
            Report.objects.filter(reporter=player).values("created_at", "category", "details")
        ),
        "blocked": [
            block.blocked.display_name for block in player.blocks.select_related("blocked")
        ],
    }


def _match(seat: Seat) -> dict[str, Any]:
    table, result = seat.table, records.result_of(seat)
    return {
        "table_id": table.id,
        "finished_at": table.finished_at,
        "opponent": result["opponent"].name,
        "length": table.length,
        "opening": table.opening,
        "stake": table.stake,
        "private": table.is_private,
        "score": result["score"],
        "won": seat.won,
        "end": table.end,
        "games_won": seat.games_won,
        "gammons_won": seat.gammons_won,
        "rating_before": seat.rating_before,
        "rating_after": seat.rating_after,
        "log": reverse("match_json", args=[table.id]),
    }

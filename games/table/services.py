"""Requests that take several commands, or touch two tables, in one transaction."""

import secrets
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction

from accounts.models import Player
from accounts.refusal import Refusal
from games.models import Seat, Table
from games.rules.match import LENGTHS, Match, Opening
from games.table import commands, stakes
from games.table.door import apply_command
from games.table.refusals import refusal
from games.table.snapshot import Snapshot
from games.table.state import TableState


@dataclass(frozen=True)
class Terms:
    length: int = 5
    opening: str = Opening.TURKISH
    stake: int = 0
    private: bool = False


def current_table_id(player_id: int) -> str | None:
    seats = Seat.objects.filter(player_id=player_id, is_active=True)
    return seats.values_list("table_id", flat=True).first()


@transaction.atomic
def open_table(*, player_id: int, terms: Terms, bot: str = "") -> Snapshot:
    """A new table with this player seated, and a bot of the given level if there is one."""
    table = _create_table(terms)
    snapshot = take_seat(table_id=table.id, player_id=player_id, invitation=table.invitation)
    if bot:
        snapshot = apply_command(table_id=table.id, command=commands.AddBot(player_id, bot))
    return snapshot


@transaction.atomic
def open_demo_table(*, levels: tuple[str, str], terms: Terms) -> str:
    """Two bots, who move without pause whenever the table is advanced."""
    return _create_table(terms, bots=levels).id


@transaction.atomic
def take_seat(*, table_id: str, player_id: int, invitation: str = "") -> Snapshot:
    current = current_table_id(player_id)
    if current and current != table_id:
        apply_command(table_id=current, command=commands.Abandon(player_id))
    return apply_command(table_id=table_id, command=commands.Sit(player_id, invitation))


def remove_from_table(player_id: int) -> None:
    """For a ban, suspension or deletion. Unless the account is barred, it can sit again."""
    if table_id := current_table_id(player_id):
        apply_command(table_id=table_id, command=commands.Remove(player_id))


def lock_players(*player_ids: int) -> None:
    """The tables where they sit and then the players, in the order that the door takes them."""
    seats = Seat.objects.filter(player__in=player_ids, is_active=True)
    tables = Table.objects.filter(pk__in=seats.values("table"))
    for rows in (tables, Player.objects.filter(pk__in=player_ids)):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def apply_preferences(player: Player) -> None:
    if table_id := current_table_id(player.pk):
        command = commands.Automate(player.pk, player.auto_roll, player.auto_forced)
        apply_command(table_id=table_id, command=command)


@transaction.atomic
def offer_rematch(*, table_id: str, player_id: int) -> Snapshot:
    """Offer or accept. Once both agree, a new table takes both stakes, or nothing happens."""
    old = apply_command(table_id=table_id, command=commands.OfferRematch(player_id))
    if not all(occupant.ready or occupant.bot for occupant in old.state.occupants):
        return old
    match = old.state.match
    terms = Terms(match.length, match.opening, old.stake, private=bool(old.invitation))
    other = next(o for o in old.state.occupants if o.player_id != player_id)
    lock_players(*(o.player_id for o in old.state.occupants if o.player_id))
    new = open_table(player_id=player_id, terms=terms, bot=other.bot)
    if other.player_id is not None:
        try:
            take_seat(table_id=new.id, player_id=other.player_id, invitation=new.invitation)
        except Refusal as cause:  # Its text would speak of the other player's gold as yours.
            raise refusal("rematch_impossible") from cause
    return apply_command(table_id=table_id, command=commands.LinkRematch(new.id))


def _create_table(terms: Terms, *, bots: tuple[str, ...] = ()) -> Table:
    offered = terms.stake in settings.TAVLA_STAKES or terms.stake == settings.TAVLA_BOT_MAX_STAKE
    if terms.length not in LENGTHS or terms.opening not in Table.Opening.values or not offered:
        raise refusal("bad_terms")
    match = Match(terms.length, Opening(terms.opening), settings.TAVLA_MAX_GAMES)
    table = Table.objects.create(
        length=terms.length,
        opening=terms.opening,
        stake=terms.stake,
        fee=stakes.fee_for(terms.stake),
        is_private=terms.private,
        is_demo=bool(bots),
        invitation=secrets.token_urlsafe(18) if terms.private else "",
        state=TableState(match).to_json(),
    )
    apply_command(table_id=table.id, command=commands.Open(bots))
    return table

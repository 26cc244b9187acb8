"""From an empty table to the first die: seats, stakes, the commitment and the seeds."""

import secrets

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.models import Block, Player
from games.models import BotLevel, Seat, SiteStatus, Table
from games.rules import dice
from games.table import commands, flow, stakes
from games.table.change import Change
from games.table.refusals import refusal
from games.table.state import Occupant, Wait


def open_table(change: Change, command: commands.Open) -> None:
    if change.table.version:
        raise refusal("stale")
    _reopen(change)
    for level in command.bots:
        _take_seat(change, bot=level)


def sit(change: Change, command: commands.Sit) -> None:
    table = change.table
    if change.state.seat_of(command.player_id) is not None and table.status in Table.LIVE:
        raise refusal("already_seated")
    _check_seat_is_free(change)
    if not secrets.compare_digest(command.invitation.encode(), table.invitation.encode()):
        raise refusal("needs_invitation")
    # Locked, so that a ban or deletion either sees this seat or is seen here.
    player = Player.objects.select_for_update(no_key=True).get(pk=command.player_id)
    if not player.may_play:
        raise refusal("may_not_play")
    others = [occupant.player_id for occupant in change.state.occupants]
    either_way = Q(player=player, blocked__in=others) | Q(blocked=player, player__in=others)
    if others and Block.objects.filter(either_way).exists():
        raise refusal("blocked")
    _take_seat(change, player=player)


def add_bot(change: Change, command: commands.AddBot) -> None:
    host = change.state.at(change.seat_of(command.player_id))
    _check_seat_is_free(change)
    if command.level not in BotLevel.values:
        raise refusal("bad_level")
    limit = settings.TAVLA_BOT_MAX_STAKE
    if change.table.stake > limit:
        if not command.lower_stake:
            raise refusal("stake_too_high", limit=limit)
        stakes.refund_excess(change.table, host, new_stake=limit)
        change.set(stake=limit, fee=stakes.fee_for(limit))
        change.record("stake_lowered", stake=limit)
    _take_seat(change, bot=BotLevel.MASTER if change.table.stake else command.level)


def accept_seed(change: Change, command: commands.Seed) -> None:
    seat = change.seat_of(command.player_id)
    change.expect(Table.Status.STARTING)
    occupant = change.state.at(seat)
    if occupant.seed or command.commitment != change.state.commitment:
        raise refusal("stale")
    if not dice.is_seed(command.seed):
        raise refusal("bad_seed")
    occupant.seed = command.seed
    change.record("seed", seat=seat, seed=command.seed)
    _start_if_seeded(change)


def unseat(change: Change, seats: list[int]) -> None:
    """Refund these seats before the match starts. The table reopens if a person is left."""
    state = change.state
    if not any(o and o.player_id for index, o in enumerate(state.seats) if index not in seats):
        seats = [index for index, occupant in enumerate(state.seats) if occupant]
    leaving = [state.at(seat) for seat in seats]
    Seat.objects.filter(pk__in=[occupant.seat_id for occupant in leaving]).delete()
    stakes.refund(change.table, leaving)
    for seat in seats:
        change.record("unseated", seat=seat, player=state.at(seat).player_id)
        state.seats[seat] = None
    if state.occupants:
        _reopen(change)
    else:
        change.set(status=Table.Status.CLOSED, finished_at=change.at)
        change.wait_for(Wait.NOTHING)
        change.record("closed")


def wait_for_seeds(change: Change) -> None:
    private = change.table.is_private
    seconds = settings.TAVLA_PRIVATE_SEED_SECONDS if private else settings.TAVLA_SEED_SECONDS
    change.wait_for(Wait.SEEDS, seconds)


def _check_seat_is_free(change: Change) -> None:
    if change.table.status != Table.Status.OPEN:
        raise refusal("table_full" if change.table.status in Table.LIVE else "table_closed")
    if not change.table.is_demo and SiteStatus.current().tables_stopped:
        raise refusal("tables_stopped")


def _reopen(change: Change) -> None:
    """A new secret each time, since the server may have seen a seed for the old one."""
    secret = secrets.token_bytes(dice.SECRET_BYTES)
    change.set(status=Table.Status.OPEN, secret=secret.hex())
    change.state.commitment = dice.commitment(secret)
    for occupant in change.state.occupants:
        occupant.seed = ""
    change.wait_for(Wait.OPPONENT, settings.TAVLA_OPEN_TABLE_SECONDS)
    change.record("opened", commitment=change.state.commitment)


def _take_seat(change: Change, *, player: Player | None = None, bot: str = "") -> None:
    index = change.state.seats.index(None)
    try:
        with transaction.atomic():
            seat = Seat.objects.create(
                table=change.table, index=index, player=player, bot=bot, taken_at=change.at
            )
    except IntegrityError:
        raise refusal("already_seated") from None
    if player:
        occupant = Occupant(
            seat.pk, player.pk, auto_roll=player.auto_roll, auto_forced=player.auto_forced
        )
    else:
        occupant = Occupant(seat.pk, None, bot=str(bot), seed=dice.BOT_SEED)
    stakes.collect(change.table, occupant)
    change.state.seats[index] = occupant
    change.record("seated", seat=index, player=occupant.player_id, bot=occupant.bot)
    if all(change.state.seats):
        change.set(status=Table.Status.STARTING)
        wait_for_seeds(change)
        _start_if_seeded(change)


def _start_if_seeded(change: Change) -> None:
    if all(occupant.seed for occupant in change.state.occupants):
        change.set(status=Table.Status.PLAYING, started_at=change.at)
        flow.begin_game(change)

"""What the server does when a table's deadline passes."""

from django.conf import settings

from games.models import Table
from games.rules import legal_plays
from games.table import commands, flow, heartbeat, rematch, seating
from games.table.change import Change
from games.table.finishing import finish
from games.table.state import Wait

# The waits that cost a player something when they run out.
PLAYERS_DEADLINES = {Wait.PLAYER, Wait.SEEDS}


def settle_due(change: Change, command: commands.Due) -> None:
    state = change.state
    if state.deadline is None:
        return
    if state.wait in PLAYERS_DEADLINES:
        uptime = heartbeat.uptime()
        if uptime.resumed > state.since:
            return _restart_after_outage(change)
        # Until the site has been heard from past the deadline, this may be an outage's start.
        if uptime.heard < state.deadline:
            return
    if state.deadline <= change.now:
        _step_in(change)


def _step_in(change: Change) -> None:
    state = change.state
    match state.wait:
        case Wait.OPPONENT | Wait.SEEDS:
            absent = [i for i, occupant in enumerate(state.seats) if occupant and not occupant.seed]
            seating.unseat(change, absent)
        case Wait.PLAYER if not state.at(state.match.mover).extended:
            _extend(change)
        case Wait.PLAYER:
            _time_out(change)
        case Wait.BOT_ROLL:
            flow.roll(change)
        case Wait.PASS | Wait.FORCED:
            assert state.match.dice is not None
            plays = legal_plays(state.match.position, state.match.dice)
            flow.play(change, plays[0].steps if plays else ())
        case Wait.NEXT_GAME:
            flow.begin_next_game(change)
        case Wait.RETURN:
            finish(change, Table.End.ABANDONED, None)
        case Wait.REMATCH:
            rematch.withdraw(change)


def _extend(change: Change) -> None:
    state = change.state
    state.at(state.match.mover).extended = state.in_extension = True
    change.wait_for(Wait.PLAYER, settings.TAVLA_EXTENSION_SECONDS)
    change.record("extension", seat=state.match.mover)


def _time_out(change: Change) -> None:
    state = change.state
    seat = state.match.mover
    player = state.at(seat)
    player.timeouts += 1
    if player.timeouts >= settings.TAVLA_AWAY_AFTER_TIMEOUTS:
        player.away = True
        player.claimable_until = change.now + settings.TAVLA_CLAIM_SECONDS
    change.record("timeout", seat=seat, away=player.away)
    if player.away and state.has_bot and change.table.stake:
        finish(change, Table.End.CLAIM, 1 - seat)
    else:
        flow.hand_to_clock(change)


def _restart_after_outage(change: Change) -> None:
    if change.state.wait == Wait.SEEDS:
        seating.wait_for_seeds(change)
    elif change.state.in_extension:
        change.wait_for(Wait.PLAYER, settings.TAVLA_EXTENSION_SECONDS)
    else:
        flow.start_clock(change)
    change.record("outage")

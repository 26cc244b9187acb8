"""Short matches at real tables, with the same dice every time."""

from accounts.models import Player
from games.models import Table
from games.review.analysing import analyse_chunk, request_analysis
from games.review.models import Analysis
from games.rules.dice import commitment
from games.table import commands, services
from games.table.snapshot import load_snapshot
from tests import tables

SECRET = bytes(range(32))


def begun(first, second=None, *, turns=0, bot="", **terms):
    """A live match after so many plays. People take their first legal play, which is poor."""
    table = tables.open_table(first, bot=bot, **terms)
    if second:
        services.take_seat(table_id=table.id, player_id=second.pk, invitation=table.invitation)
    row = Table.objects.get(pk=table.id)
    row.secret, row.state["commitment"] = SECRET.hex(), commitment(SECRET)
    row.save()
    table = tables.send_seeds(table)
    while table.state.match.turn <= turns:
        table = tables.act(table)
    return table


def finished(first, second=None, *, turns=6, **terms):
    """A match that `first` leaves after so many plays."""
    return tables.do(begun(first, second, turns=turns, **terms), commands.Forfeit(first.pk))


def run_analysis(table_id):
    """What the worker would do."""
    while (analysis := Analysis.objects.get(pk=table_id)).due_at:
        analyse_chunk(table_id, analysis.turns_done)
    return analysis


def analysed(first, second, **terms):
    table = finished(first, second, **terms)
    request_analysis(table_id=table.id)
    run_analysis(table.id)
    return table


# The rest is for Site.call.


def finished_id(first_id, second_id, **terms):
    first, second = (Player.objects.get(pk=pk) for pk in (first_id, second_id))
    return finished(first, second, **terms).id


def request(table_id):
    request_analysis(table_id=table_id)


def forfeit(table_id, player_id):
    tables.do(load_snapshot(table_id), commands.Forfeit(player_id))


def stored_turns(table_id):
    rows = Analysis.objects.get(pk=table_id).turns.order_by("number")
    return list(rows.values_list("pk", "number"))

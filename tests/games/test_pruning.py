from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import OutboxJob
from config import tasks
from games.models import Event, Table
from games.pruning import prune_tables
from games.review.models import Analysis
from games.table import commands
from lobby.staff.audit import audit
from tests.tables import do, open_table, start


def closed(player, **terms):
    return do(open_table(player, **terms), commands.Cancel())


def kept_after(days):
    prune_tables(timezone.now() + timedelta(days=days))
    return set(Table.objects.values_list("pk", flat=True))


def test_a_table_that_never_started_goes_after_30_days(ayse, client):
    table = closed(ayse, private=True)
    assert kept_after(29) == {table.id}
    assert kept_after(31) == set()
    assert not Event.objects.exists()
    assert client.get(f"/tables/{table.id}/").status_code == 404


def test_matches_and_waiting_tables_stay(ayse, mehmet, deniz):
    finished = do(start(ayse, mehmet), commands.Forfeit(ayse.pk))
    tables = finished, start(ayse, mehmet), open_table(deniz)
    assert kept_after(400) == {table.id for table in tables}


def test_a_table_that_the_ledger_names_stays(ayse):
    table = closed(ayse, stake=100)
    assert kept_after(400) == {table.id}
    assert audit() == []


def test_a_rematch_stays_since_its_match_links_to_it(ayse):
    table = closed(ayse)
    state = table.state.to_json() | {"rematch_of": "r8arfmnj73"}
    Table.objects.filter(pk=table.id).update(state=state)
    assert kept_after(400) == {table.id}


def test_a_table_that_another_app_points_at_stays(ayse):
    table, _other = closed(ayse), closed(ayse)
    Analysis.objects.create(table_id=table.id, turns_total=0)
    assert kept_after(400) == {table.id}


@pytest.mark.django_db
def test_only_outbox_jobs_that_were_given_up_long_ago_go():
    now = timezone.now()
    jobs = {"given up": (None, 40), "recent": (None, 2), "waiting": (now, 40)}
    for name, (due_at, days) in jobs.items():
        made = now - timedelta(days=days)
        OutboxJob.objects.create(handler=name, payload={}, due_at=due_at, created_at=made)
    tasks.prune()
    assert {job.handler for job in OutboxJob.objects.all()} == {"recent", "waiting"}

import pytest
from django.utils import timezone

from accounts.refusal import Refusal
from games.analysis import analyse_turn
from games.review import analysing
from games.review.analysing import analyse_chunk, request_analysis, resume_overdue
from games.review.models import Analysis
from games.review.record import load_record
from tests.games.review import scenes


@pytest.fixture
def queued(monkeypatch):
    """The chunks sent to the worker. Each is one turn long."""
    sent = []
    monkeypatch.setattr(analysing, "CHUNK_SECONDS", 0)
    monkeypatch.setattr(analysing, "queue_chunk", lambda *chunk: sent.append(chunk))
    return sent


@pytest.fixture
def table(ayse, mehmet):
    return scenes.finished(ayse, mehmet, turns=3)


def refusal_of(table, player=None):
    with pytest.raises(Refusal) as refused:
        request_analysis(table_id=table.id, player_id=player and player.pk)
    return refused.value.reason


def test_a_match_is_analysed_once_whoever_asks_and_however_often_chunks_run(
    table, ayse, deniz, queued, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for player in (ayse, deniz, ayse):
            request_analysis(table_id=table.id, player_id=player.pk)
    for chunk in queued:
        assert load_record(table.id).results == []
        analyse_chunk(*chunk)
        analyse_chunk(*chunk)

    assert queued == [(table.id, 0), (table.id, 1), (table.id, 2)]
    record = load_record(table.id)
    assert record.results == [analyse_turn(turn) for turn in record.turns]
    assert request_analysis(table_id=table.id).due_at is None


def test_of_two_workers_on_one_chunk_only_the_first_stores_it(table, queued, monkeypatch):
    def overtaken(turn):
        monkeypatch.setattr(analysing, "analyse_turn", analyse_turn)
        analyse_chunk(table.id, 0)
        return analyse_turn(turn)

    request_analysis(table_id=table.id)
    monkeypatch.setattr(analysing, "analyse_turn", overtaken)
    analyse_chunk(table.id, 0)
    assert len(scenes.stored_turns(table.id)) == 1
    assert queued == [(table.id, 1)]


def test_the_sweep_queues_a_lost_chunk_again_but_not_a_fresh_one(table, queued):
    request_analysis(table_id=table.id)
    analyse_chunk(table.id, 0)
    queued.clear()
    resume_overdue(timezone.now())
    assert queued == []
    later = timezone.now() + analysing.LOST_AFTER
    resume_overdue(later)
    resume_overdue(later)
    assert queued == [(table.id, 1)]


def test_an_analysis_that_keeps_failing_stops_and_can_be_asked_for_again(
    table, queued, monkeypatch, client
):
    request_analysis(table_id=table.id)
    analyse_chunk(table.id, 0)
    monkeypatch.setattr(analysing, "analyse_turn", lambda turn: 1 / 0)
    assert scenes.run_analysis(table.id).has_failed
    assert "stopped on a fault" in client.get(f"/matches/{table.id}/analysis/").text

    monkeypatch.setattr(analysing, "analyse_turn", analyse_turn)
    assert request_analysis(table_id=table.id).turns_done == 1
    assert scenes.run_analysis(table.id).is_done


def test_a_live_match_cannot_be_analysed(ayse, mehmet):
    assert refusal_of(scenes.begun(ayse, mehmet, turns=1), ayse) == "still_live"
    assert not Analysis.objects.exists()


def test_each_player_has_a_limit_and_visitors_share_one(settings, ayse, mehmet, client):
    settings.TAVLA_ANALYSES_AT_ONCE, settings.TAVLA_ANALYSES_AN_HOUR = 1, 2
    first, second, third, fourth = (scenes.finished(ayse, mehmet, turns=1) for _ in range(4))
    request_analysis(table_id=first.id, player_id=ayse.pk)
    assert refusal_of(second, ayse) == "too_many_waiting"
    scenes.run_analysis(first.id)
    request_analysis(table_id=second.id, player_id=ayse.pk)
    scenes.run_analysis(second.id)
    assert refusal_of(third, ayse) == "too_many_an_hour"

    request_analysis(table_id=third.id)
    assert (
        "Sign in, or try" in client.post(f"/matches/{fourth.id}/analysis/start/", follow=True).text
    )
    assert request_analysis(table_id=fourth.id, player_id=mehmet.pk).due_at


def test_a_match_without_a_roll_has_nothing_to_analyse(ayse, mehmet, client):
    table = scenes.finished(ayse, mehmet, turns=0)
    page = client.post(f"/matches/{table.id}/analysis/start/", follow=True)
    assert "nothing to analyse" in page.text
    assert client.get(f"/matches/{table.id}/replay/").status_code == 200

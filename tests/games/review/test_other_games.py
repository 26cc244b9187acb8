"""Hapis and Gülbahar after the match, and playing on from a replay."""

import html
import json
import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from games.analysis.grades import FROM_LOSS
from games.log import Fault, NotAMatchLog, Start, WrongLog, parse_log, verify
from games.models import Table
from games.review.deciding import what_decided
from games.review.dice_totals import dice_totals
from games.review.record import load_record
from games.review.turns import reviewed_turns
from games.rules import rules_of
from games.study.models import MatchResult, Progress
from games.table import commands, services
from games.table.snapshot import load_snapshot
from games.terms import Terms
from lobby.players.records import record_of
from tests import tables
from tests.games.review import scenes
from tests.games.study.scenes import run_worker, studied, typed


def own_check(client, log, folder):
    """What the fairness page's own lines print."""
    code = re.search(r'id="own-check">(.*?)</code>', client.get("/fairness/").text, re.S)[1]
    (folder / "match.json").write_text(json.dumps(log))
    command = [sys.executable, "-I", "-c", html.unescape(code)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def link(page, start):
    return html.unescape(re.search(rf'(?:href|formaction)="({start}[^"]*)', page)[1])


def test_rungs_are_turns_on_every_page_but_are_never_counted_as_dice(
    client, ayse, mehmet, tmp_path, capsys
):
    table = scenes.with_a_hand_over(ayse, mehmet)
    match, turns = f"/matches/{table.id}", reviewed_turns(load_record(table.id))
    log = client.get(f"{match}.json").json()
    dice = verify(parse_log(log)).dice
    assert dice == 2 * (len(log["games"][0]["opening_dice"]) + sum(t.is_roll for t in turns))
    assert own_check(client, log, tmp_path) == f"{dice} dice are right\n"
    call_command("verify", tmp_path / "match.json")
    assert f"dice: {dice};" in capsys.readouterr().out
    scenes.count_dice()
    assert sum(total.dice for total in dice_totals()) == dice

    sheet = client.get(f"{match}/").text
    assert sheet.count("data-die>") == dice
    assert sheet.count('class="turn" id="turn-') == len(turns)
    assert ".mat" not in sheet
    assert client.get(f"{match}.mat").status_code == 404

    handed = next(turn for turn in turns if turn.is_handed_over)
    step = client.get(f"{match}/replay/{handed.number}/?side={handed.seat}").text
    assert "handed over" in step
    board = client.get(link(step, "/study/board/\\?"))
    assert "XGID" not in board.text
    shown = board.context["situation"]
    assert (shown.position, shown.climb) == (handed.situation.position, handed.situation.climb)


@pytest.mark.parametrize("variant", ["hapis", "gulbahar"])
def test_each_game_has_its_own_progress_and_drills(variant, client, ayse, mehmet, monkeypatch):
    # Any loss is a blunder, so that a few turns give a drill whatever the nets think.
    monkeypatch.setitem(FROM_LOSS, variant, dict.fromkeys(FROM_LOSS[variant], 0.001))
    studied(ayse, mehmet, turns=2)
    tavla = Progress.objects.filter(player=ayse).values().get()
    table = studied(ayse, mehmet, turns=8, variant=variant)
    assert Progress.objects.filter(player=ayse, variant="tavla").values().get() == tavla
    own = Progress.objects.get(player=ayse, variant=variant)
    assert own.error_rate == pytest.approx(load_record(table.id).summary.players[0].error_rate)

    client.force_login(ayse)
    progress = client.get("/study/", {"variant": variant})
    assert [result.table_id for result, _ in progress.context["matches"]] == [table.id]
    assert "This play" in client.get(f"/matches/{table.id}/analysis/").text
    drill = client.get("/study/drills/", {"variant": variant}).context["drill"]
    assert drill.situation.variant == variant
    best = {"play": typed(drill, drill.alternatives[0]), "asked": 0}
    assert (
        "That is the best play!"
        in client.post(f"/study/drills/{drill.pk}/", best, follow=True).text
    )


@pytest.mark.parametrize(
    ("sheet_says", "position", "dice"),
    [
        ("by pinning the mother", ({2: 1, 9: 14}, {1: 1, 10: 14}, ()), (1, 1)),
        ("Drawn: both mothers", ({2: 1, 9: 13, 24: 1}, {1: 1, 10: 13, 24: 1}, (24,)), (1, 1)),
    ],
)
def test_the_mother_ends_a_game_in_words(sheet_says, position, dice, client, ayse):
    mine, theirs, pinned = position
    start = Start(0, rules_of("hapis").board(mine, theirs, pinned=pinned), (0, 0), dice=dice)
    table = services.open_table(
        player_id=ayse.pk, terms=Terms(variant="hapis"), bot="casual", start=start
    )
    table = tables.send_seeds(table)
    table = tables.do(table, commands.Move(ayse.pk, 1, ((2, 1), (9, 8), (9, 8), (9, 8))))
    tables.do(table, commands.Forfeit(ayse.pk))
    for page in ("", "replay/1/"):
        assert sheet_says in client.get(f"/matches/{table.id}/{page}").text
    log = parse_log(client.get(f"/matches/{table.id}.json").json())
    verify(log)
    assert log.games[0].end == ("both_mothers" if pinned else "mother")
    assert "play-on/" not in client.get(f"/matches/{table.id}/replay/1/").text
    refused = client.post(f"/matches/{table.id}/replay/1/play-on/", follow=True)
    assert "already over" in refused.text


def play_on(client, table, number, query):
    step = client.get(f"/matches/{table.id}/replay/{number}/?{query}").text
    answer = client.post(link(step, '/matches/[^"]*/play-on/'), {"leave_waiting": "1"})
    return tables.send_seeds(load_snapshot(answer.url.split("/")[2]))


def test_playing_on_starts_from_the_board_shown_and_its_log_verifies(
    client, ayse, mehmet, tmp_path
):
    table = scenes.analysed(ayse, mehmet, turns=6, opening="combined")
    turn = next(t for t in reviewed_turns(load_record(table.id)) if t.seat == 1 and t.is_error)
    client.force_login(mehmet)
    for query, position, dice in [
        ("before", turn.situation.position, turn.dice),
        ("play=1", turn.choices[0].after, None),
    ]:
        new = play_on(client, table, turn.number, query)
        match = new.state.match
        assert (new.state.at(0).player_id, new.state.at(1).bot) == (mehmet.pk, "master")
        assert (match.seen_by(0), match.dice, match.mover) == (position, dice, int(dice is None))
        for _ in range(4):
            new = tables.act(new)
        tables.do(new, commands.Forfeit(mehmet.pk))
        log = client.get(f"/matches/{new.id}.json").json()
        dice_drawn = verify(parse_log(log)).dice
        assert own_check(client, log, tmp_path) == f"{dice_drawn} dice are right\n"
        assert client.get(f"/matches/{new.id}/").text.count("data-die>") == dice_drawn
        assert client.get(f"/matches/{new.id}.mat").status_code == 404

    run_worker()
    assert load_record(new.id).results
    assert list(MatchResult.objects.filter(player=mehmet).values_list("table")) == [(table.id,)]
    assert record_of(mehmet, "tavla")["bot_losses"] == 0
    with pytest.raises(NotAMatchLog, match="format 2"):
        parse_log(log | {"format": 1})
    with pytest.raises(NotAMatchLog, match=r"start\.position"):
        parse_log(log | {"start": log["start"] | {"position": {"mine": []}}})
    with pytest.raises(WrongLog) as wrong:
        verify(parse_log(log | {"start": log["start"] | {"score": [9, 0]}}))
    assert wrong.value.fault == Fault.START


def test_a_visitor_can_play_on_from_the_middle_of_a_climb(client, ayse, mehmet):
    table = scenes.with_a_hand_over(ayse, mehmet)
    handed = next(turn for turn in reviewed_turns(load_record(table.id)) if turn.is_handed_over)
    new = play_on(client, table, handed.number, f"before&side={1 - handed.seat}")
    assert (new.state.match.mover, new.state.match.climb) == (1, handed.situation.climb)
    new = tables.act(tables.act(new))
    tables.do(new, commands.Forfeit(new.state.at(0).player_id))
    assert verify(parse_log(client.get(f"/matches/{new.id}.json").json())).turns > 0


def test_playing_on_asks_before_it_ends_another_bot_match(client, ayse, mehmet):
    table, other = scenes.finished(ayse, mehmet), scenes.begun(ayse, bot="casual")
    client.force_login(ayse)
    assert "is not over" in client.post(f"/matches/{table.id}/replay/2/play-on/").text
    assert load_snapshot(other.id).status == Table.Status.PLAYING


def test_one_line_says_what_decided_a_match(client, ayse, mehmet):
    assert what_decided(load_record(scenes.finished(ayse, mehmet).id)) == ""
    table = tables.play_out(scenes.begun(ayse, mehmet, length=3))
    record = load_record(table.id)
    client.force_login(ayse)
    assert (
        "Mehmet won 3 of the 4 games." in client.get(f"/matches/{table.id}/analysis/summary/").text
    )

    quiet = [
        {
            "number": t.number,
            "seat": t.turn.seat,
            "chance": 0.5,
            "luck": 0,
            "loss": 0,
            "cost": 0,
            "counts": True,
        }
        for t in record.turns
    ]
    losers = next(turn for turn in reviewed_turns(record) if turn.seat != record.log.winner)
    for change, said in [
        (
            {"luck": -0.3},
            f"The dice decided it. The biggest swing: {losers.name}, {max(losers.dice)}-",
        ),
        (
            {"loss": 1, "cost": 0.3},
            f"The play decided it. The costliest: {losers.name}, {losers.notation}",
        ),
    ]:
        record = load_record(table.id)
        record.results = [r | change if r["number"] == losers.number else r for r in quiet]
        assert what_decided(record).startswith(said)

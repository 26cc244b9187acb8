import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from accounts.wallet.models import Transfer
from games.log import read_log, read_log_file, verify, write_mat
from games.models import Table
from games.review.dice_totals import dice_totals
from tests.games.selfplay import Sitting
from tests.site import ROOT, Site, Visitor


@pytest.fixture
def log():
    return Sitting("verify").play_turns(4).log(end="void")


def test_verify_reads_a_resaved_log_and_needs_no_data_folder(log, tmp_path):
    (tmp_path / "maç.json").write_text(json.dumps(log, indent=1), "utf-16", newline="\r\n")
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "config.settings", "TAVLA_DATA_DIR": ""}
    command = [sys.executable, ROOT / "manage.py", "verify", "maç.json"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "turns: 4" in done.stdout
    assert log["commitment"] in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["maç.json"]


def test_verify_exits_with_the_cause(log, tmp_path):
    def cause(text):
        (tmp_path / "match.json").write_text(text)
        with pytest.raises(SystemExit) as stopped:
            call_command("verify", str(tmp_path / "match.json"))
        return stopped.value.code

    assert "is not a match log: the file is not JSON" in cause("<html>")
    assert "over 5 MB" in cause(" " * 6_000_000)
    assert "cannot be verified yet" in cause(json.dumps(log | {"end": None, "secret": None}))
    dice = log["games"][0]["turns"][2]["dice"]
    dice[0] = dice[0] % 6 + 1
    assert "wrong die in game 1, turn 3" in cause(json.dumps(log))


def test_demo_plays_exports_and_counts_matches_without_gold(db, settings, tmp_path, capsys):
    settings.TAVLA_MAX_GAMES = 1
    folder = tmp_path / "new" / "folder"
    call_command("demo", "--matches", "2", "--export", str(folder))

    said = capsys.readouterr()
    assert "2/2" in said.err
    assert Table.objects.filter(is_demo=True, end="score", is_rated=False).count() == 2
    dice = 0
    for table in Table.objects.all():
        log = read_log_file(folder / f"{table.pk}.json")
        dice += verify(log).dice
        assert (folder / f"{table.pk}.mat").read_text("utf-8") == write_mat(log)
        assert f"/matches/{table.pk}/" in said.out
    assert [total.dice for total in dice_totals()] == [0, dice]
    assert not Transfer.objects.exists()


@pytest.mark.parametrize("matches", ["0", "-3", "2.5", "many", "10001"])
def test_demo_refuses_a_bad_number(matches):
    with pytest.raises(CommandError, match="whole number from 1 to 10000"):
        call_command("demo", "--matches", matches)


def test_demo_refuses_a_bad_folder_before_it_plays(db, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"cannot export .* it is a file"):
        call_command("demo", "--export", str(tmp_path / "taken"))
    assert not Table.objects.exists()


def test_demo_shares_its_data_with_a_running_site(tmp_path):
    with Site(tmp_path / "data", TAVLA_MAX_GAMES=1) as site:
        done = site.command("demo", "--matches", "2")
        assert done.returncode == 0, done.stderr
        *matches, statistics = re.findall(r"/\S+/", done.stdout)
        logs = [read_log(Visitor(site).get(f"{match[:-1]}.json").encode()) for match in matches]
        assert len(logs) == 2
        assert f"All {sum(verify(log).dice for log in logs)} dice" in Visitor(site).get(statistics)
    assert "Traceback" not in site.log

"""What each release stored still opens whole, and its matches play on."""

import gzip
import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.site import PASSWORD, Site, Visitor, attribute, play_to_the_end

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_the_first_release_is_kept():
    assert "1.0" in [folder.name for folder in RELEASES]


def test_its_match_log_verifies(release, tmp_path):
    assert Site(tmp_path / "data").command("verify", str(release / "match.json")).returncode == 0


def test_its_database_opens_and_its_matches_play_on(release, tmp_path):
    facts = read(release / "facts.json")
    (tmp_path / "data").mkdir()
    database = gzip.decompress((release / "tavla.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "tavla.sqlite3").write_bytes(database)
    quick = {"TAVLA_PACE_SECONDS": 0, "TAVLA_MESSAGES_PER_SECOND": 1000}
    with Site(tmp_path / "data", **quick) as site:
        players = {name: Visitor.signing_in(site, name, PASSWORD) for name in facts["balances"]}
        balances = {name: int(attribute(p.get("/"), "gold")) for name, p in players.items()}
        assert balances == facts["balances"]
        served = json.loads(Visitor(site).get(f"/matches/{facts['finished']}.json"))
        assert served.items() >= read(release / "match.json").items()

        for table, names in zip(facts["in_progress"], (["Ayşe", "Mehmet"], ["Deniz"]), strict=True):
            page = players[table["mover"]].get(f"/tables/{table['id']}/")
            assert attribute(page, "phase") == "move"
            assert f'aria-label="{max(table["dice"])}-{min(table["dice"])}"' in page
            with ExitStack() as stack:
                play_to_the_end(
                    *(stack.enter_context(players[n].watch(table["id"])) for n in names)
                )
            log = tmp_path / "played-on.json"
            log.write_text(Visitor(site).get(f"/matches/{table['id']}.json"), encoding="utf-8")
            assert site.command("verify", str(log)).returncode == 0
            assert read(log)["end"] == "score"
        assert site.command("audit").returncode == 0
    assert "Traceback" not in site.log

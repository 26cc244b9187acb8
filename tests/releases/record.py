"""Record what this release stores, for later ones to open: python -m tests.releases.record 1.0"""

import gzip
import json
import os
import sqlite3
import sys
import tempfile
from pathlib import Path

import django

from tests.site import PASSWORD

HERE = Path(__file__).parent


def make_scene():
    """A finished staked match, analysed, and two in progress: one of them against a bot."""
    from accounts.models import Player
    from games import chat
    from games.models import Table
    from games.review.analysing import analyse_chunk, request_analysis
    from games.table.history import match_log
    from tests import tables

    ayse, mehmet, deniz = (
        Player.objects.create_user(name, password=PASSWORD) for name in ("Ayşe", "Mehmet", "Deniz")
    )
    finished = tables.play_out(tables.start(ayse, mehmet, length=3, stake=100))
    analysis = request_analysis(table_id=finished.id, player_id=ayse.pk)
    while analysis.due_at:
        analyse_chunk(finished.id, analysis.turns_done)
        analysis.refresh_from_db()
    running = tables.start(ayse, mehmet, length=3, stake=200, opening="combined")
    chat.say(table_id=running.id, player_id=ayse.pk, text="Haydi kemik!")
    against_bot = tables.start(deniz, bot="master", length=3, stake=100)
    in_progress = []
    for table in (running, against_bot):
        while table.state.match.turn < 8 or not (
            table.state.wait == "player" and table.state.match.dice
        ):
            table = tables.act(table)
        match = table.state.match
        mover = Player.objects.get(pk=table.state.at(match.mover).player_id)
        in_progress.append({"id": table.id, "mover": mover.username, "dice": match.dice})
    facts = {
        "finished": finished.id,
        "in_progress": in_progress,
        "balances": {player.username: tables.balance(player) for player in (ayse, mehmet, deniz)},
    }
    return facts, match_log(Table.objects.get(pk=finished.id))


def main(version):
    folder = HERE / version
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            TAVLA_DATA_DIR=data,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        from config.server.prepare import migrate_database

        migrate_database()
        facts, log = make_scene()
        copy = Path(data) / "copy.sqlite3"
        sqlite3.connect(Path(data) / "tavla.sqlite3").execute("VACUUM INTO ?", [str(copy)])
        (folder / "tavla.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    for name, content in (("facts", facts), ("match", log)):
        text = json.dumps(content, ensure_ascii=False)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])

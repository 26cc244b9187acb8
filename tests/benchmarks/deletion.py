"""How long live tables wait for an answer while an account with a long past is deleted."""

import argparse
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.site import PASSWORD, Site, Visitor, attribute, first_play

QUIET_SECONDS = 5


def play(lines, stop):
    """(When, how long) for each command of one table."""
    waits, pushes = [], [line.table() for line in lines]
    while not stop.wait(0.05):
        for line, push in zip(lines, pushes, strict=True):
            phase, turn = attribute(push, "phase"), int(attribute(push, "turn"))
            sent = time.monotonic()
            if phase == "roll":
                line.send("roll", turn=turn)
            elif phase == "move":
                line.send("play", turn=turn, steps=first_play(push))
            else:
                continue
            pushes = [each.table() for each in lines]
            waits.append((sent, time.monotonic() - sent))
            break
        else:
            pushes = [each.table() for each in lines]
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--tables", type=int, default=4)
    options = parser.parse_args()
    quick = {
        "TAVLA_PACE_SECONDS": 0,
        "TAVLA_NEXT_GAME_SECONDS": 0,
        "TAVLA_MESSAGES_PER_SECOND": 100,
    }
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder) / "data", **quick) as site:
        veteran = site.player("Veteran")
        site.call("tests.accounts.privacy.veteran.give_a_past", veteran.id, options.matches)
        veteran = Visitor.signing_in(site, veteran.name, PASSWORD)
        tables = []
        for _ in range(options.tables):
            pair = site.player("Ayşe"), site.player("Mehmet")
            table_id = site.match(*pair, length=7)
            tables.append([player.watch(table_id) for player in pair])
        stop = threading.Event()
        with ThreadPoolExecutor(len(tables)) as pool:
            running = [pool.submit(play, lines, stop) for lines in tables]
            try:
                time.sleep(QUIET_SECONDS)
                began = time.monotonic()
                assert veteran.post("/accounts/delete/", password=PASSWORD) == f"{site.url}/"
                ended = time.monotonic()
            finally:
                stop.set()
        waits = [wait for table in running for wait in table.result()]
    print(f"Deleting {options.matches} matches took {ended - began:.1f} s")
    for name, during in (("Before", False), ("During", True)):
        taken = [1000 * wait for sent, wait in waits if (sent + wait > began) == during]
        median, longest = statistics.median(taken), max(taken)
        print(f"{name}: {len(taken)} commands, median {median:.0f} ms, longest {longest:.0f} ms")


if __name__ == "__main__":
    main()

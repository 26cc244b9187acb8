import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.log import NotAMatchLog, StillLive, WrongLog, read_log_file, verify


class Command(BaseCommand):
    help = "Check a match log offline: the commitment, and every die, play and score."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a log saved from /matches/ID.json")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            log = read_log_file(file)
            games, turns, dice = verify(log)
        except NotAMatchLog as error:
            sys.exit(f"tavla: {file} is not a match log: {error}.")
        except (WrongLog, StillLive) as error:
            sys.exit(f"tavla: {file}: {error}.")
        self.stdout.write(
            f"Verified: every die, play and score is right (games: {games}, turns: {turns}, "
            f"dice: {dice}; final score {log.score[0]}-{log.score[1]}).\n"
            "Compare these with what you saw when the match began:\n"
            f"  commitment  {log.commitment}\n"
            f"  seed 0      {log.seeds[0]}\n"
            f"  seed 1      {log.seeds[1]}"
        )

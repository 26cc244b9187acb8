import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.urls import reverse
from tqdm import tqdm

from accounts.numbers import read_whole
from games.bot.evaluator import EvaluatorUnavailable, evaluator
from games.review import demo

MOST_MATCHES = 10_000
MOST_LISTED = 10


def how_many(text: str) -> int:
    number = read_whole(text) or 0
    if not 1 <= number <= MOST_MATCHES:
        raise ArgumentTypeError(f"must be a whole number from 1 to {MOST_MATCHES}, not {text!r}")
    return number


class Command(BaseCommand):
    help = "Play quick matches between bots. They touch no player's gold or rating."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matches", type=how_many, default=5, metavar="N", help="default: 5")
        parser.add_argument(
            "--export", type=Path, metavar="DIR", help="also write each match as .json and .mat"
        )

    def handle(self, *args: Any, matches: int, export: Path | None, **options: Any) -> None:
        folder = export and export.expanduser()
        played: list[str] = []
        try:
            evaluator()
            self._play(matches, folder, played)
        except EvaluatorUnavailable as error:
            sys.exit(f"tavla: the bot's evaluator {error}")
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            sys.exit(f"tavla: cannot export to the folder {folder}: {cause}.")
        except KeyboardInterrupt:
            sys.exit(f"tavla: stopped after {len(played)} of {matches} matches.")
        self._report(played, folder)

    def _play(self, matches: int, folder: Path | None, played: list[str]) -> None:
        if folder:  # Found out now, not after the first match.
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        for number in tqdm(range(matches), desc="Playing", unit="match"):
            table = demo.play_demo_match(number)
            played.append(table.pk)
            if folder:
                demo.export(table, folder)

    def _report(self, played: list[str], folder: Path | None) -> None:
        self.stdout.write(f"Played {len(played)} match{'es' * (len(played) > 1)}. On the site:")
        for table_id in played[-MOST_LISTED:]:
            self.stdout.write(f"  {reverse('match', args=[table_id])}")
        self.stdout.write(f"  {reverse('dice_statistics')}")
        self.stdout.write("The lobby lists the latest.")
        if folder:
            self.stdout.write(f"Each is in {folder} as .json and .mat.")

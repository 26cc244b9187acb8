from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from config.data.backup import back_up
from config.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Copy the embedded site's data to a new folder. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a new or empty folder")

    def run(self, *, folder: Path, **options: Any) -> None:
        if settings.DATABASE_URL:
            raise ImproperlyConfigured("DATABASE_URL is set: back PostgreSQL up with pg_dump.")
        folder = folder.expanduser().resolve()
        back_up(folder)
        self.stdout.write(f"Backed up to {folder}. To restore, serve with it as TAVLA_DATA_DIR.")

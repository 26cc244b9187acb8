from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from config.data.backup import embedded_database
from config.data.moving import move_to_postgres
from config.management.base import OperatorCommand
from config.server import prepare


class Command(OperatorCommand):
    help = "Copy the stopped site in TAVLA_DATA_DIR into the empty database at DATABASE_URL."

    def run(self, **options: Any) -> None:
        if not settings.DATABASE_URL:
            raise ImproperlyConfigured("set DATABASE_URL to the PostgreSQL database to move into.")
        source = embedded_database()
        try:
            lock = prepare.lock_data_folder()
        except ImproperlyConfigured as error:
            raise ImproperlyConfigured(
                f"{error} Stop it first, or its later moves would be left behind."
            ) from error
        with lock:
            prepare.migrate_database()
            rows = move_to_postgres()
        self.stdout.write(f"Moved {rows:,} rows into PostgreSQL. {source} is as it was.")

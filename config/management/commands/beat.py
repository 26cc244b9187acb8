from typing import Any

from config.celery import app
from config.management.base import OperatorCommand
from config.server import prepare


class Command(OperatorCommand):
    help = "Run a cluster's Celery beat, which queues the sweep and the other regular tasks."

    def run(self, **options: Any) -> None:
        prepare.require_cluster()
        self.stdout.write("Beat is running.")
        self.stdout.flush()
        app.start(["--quiet", "beat"])

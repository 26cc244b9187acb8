from argparse import ArgumentParser
from typing import Any

from config.celery import app
from config.management.base import OperatorCommand
from config.server import prepare


class Command(OperatorCommand):
    help = "Run one Celery worker of a cluster: clocks and bots, or with --queue, analysis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=["celery", "analysis"], default="celery")
        parser.add_argument("--threads", type=int, help="default: 6, or 1 for analysis")

    def run(self, *, queue: str, threads: int | None, **options: Any) -> None:
        prepare.require_cluster()
        prepare.load_evaluator()
        prepare.migrate_database()
        # An analysis is long, so its worker must not hoard what another could start.
        default_threads, prefetch = (1, 1) if queue == "analysis" else (6, 16)
        app.start(
            [
                *("--quiet", "worker", "--queues", queue, "--loglevel", "INFO"),
                # Forked workers would close the database pool after every task.
                *("--pool", "threads", "--concurrency", str(threads or default_threads)),
                *("--prefetch-multiplier", str(prefetch)),
                *("--without-gossip", "--without-mingle", "--without-heartbeat"),
            ]
        )

import sys
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from accounts.queueing import ANALYSIS_QUEUE, ENGINE_QUEUE, TABLES_QUEUE
from config.celery import app
from config.management.base import OperatorCommand
from config.server import prepare
from config.server.lanes import LanedPool, search_threads


class Command(OperatorCommand):
    help = "Run one Celery worker of a cluster: clocks and bots, or with --queue, analysis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=[TABLES_QUEUE, ANALYSIS_QUEUE], default=TABLES_QUEUE)
        parser.add_argument(
            "--threads",
            type=int,
            help="searches at once; default: one a core up to 6, or 1 for analysis",
        )

    def run(self, *, queue: str, threads: int | None, **options: Any) -> None:
        if threads is not None and threads < 1:
            raise ImproperlyConfigured(f"--threads must be at least 1, not {threads}.")
        prepare.require_cluster()
        prepare.load_evaluator()
        prepare.migrate_database()
        # Both pools are of threads: forked workers would close the database pool after each task.
        work: dict[str, Any]
        if queue == ANALYSIS_QUEUE:
            # An analysis is long, so its worker must not hoard what another could start.
            work = {"queues": [queue], "pool_cls": "threads", "prefetch_multiplier": 1}
        else:
            # With a prefetch limit, a backlog of searches would keep the clocks' tasks out.
            queues = [TABLES_QUEUE, ENGINE_QUEUE]
            work = {"queues": queues, "pool_cls": LanedPool, "prefetch_multiplier": 0}
        worker = app.Worker(
            **work,
            concurrency=threads or (1 if queue == ANALYSIS_QUEUE else search_threads()),
            loglevel="INFO",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        sys.exit(worker.exitcode)

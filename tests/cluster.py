"""The cluster shape for real: PostgreSQL, Redis, web processes, workers and beat.

    with Cluster(tmp_path / "data", webs=2) as cluster:
        ayse, mehmet = cluster.player("Ayşe"), cluster.player("Mehmet", web=1)
        cluster.workers[0].kill()
        cluster.workers[0].start()

Each part is a tests.daemons.Daemon, with `pid`, `log`, `kill`, `stop`, `start` and `restart`.
"""

import sys
from contextlib import ExitStack

from tests.daemons import Daemon, Postgres, Redis
from tests.ports import free_port
from tests.site import Site, Visitor

TAVLA = [sys.executable, "manage.py"]


class Cluster(Site):
    """`url` and `port` are the first web process's. Other keywords are environment variables."""

    def __init__(self, data_dir, *, webs=2, workers=1, analysts=0, **environment):
        super().__init__(data_dir, **environment)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.webs = [self._web(n, free_port() if n else self.port) for n in range(webs)]
        self.workers = [self._worker(f"worker{n}", "tables") for n in range(workers)]
        self.analysts = [self._worker(f"analyst{n}", "analysis") for n in range(analysts)]
        beat = [*TAVLA, "beat"]
        self.beat = Daemon("beat", beat, self.data_dir, ready="Beat is running", env=self.env)
        self._running = ExitStack()

    def _web(self, number, port):
        serve = [*TAVLA, "serve", "--port", port]
        web = Daemon(f"web{number}", serve, self.data_dir, port=port, env=self.env)
        web.ready, web.url = "Tavla is at", f"http://127.0.0.1:{port}"
        return web

    def _worker(self, name, queue):
        worker = [*TAVLA, "worker", "--queue", queue]
        return Daemon(name, worker, self.data_dir, ready=" ready.", env=self.env)

    @property
    def processes(self):
        """Those that run Tavla's own code."""
        return [*self.webs, *self.workers, *self.analysts, self.beat]

    @property
    def pids(self):
        """By name. PostgreSQL's is the parent of its other processes."""
        return {part.name: part.pid for part in (*self.processes, self.postgres, self.redis)}

    @property
    def log(self):
        return "".join(part.log for part in self.processes)

    def start(self):
        with ExitStack() as stack:
            self.postgres = stack.enter_context(Postgres())
            self.redis = stack.enter_context(Redis(self.data_dir))
            self.env.update(DATABASE_URL=self.postgres.url, REDIS_URL=self.redis.url)
            for part in self.processes:
                stack.callback(part.kill)
                part.launch()
            for part in self.processes:
                part.wait()
            self._running = stack.pop_all()
        return self

    def stop(self, how=None):
        """Ends everything, and deletes the database."""
        self._running.close()

    def player(self, name, *, web=0):
        return self.through(web, super().player(name))

    def through(self, web, visitor):
        """The same visitor, reaching the site through the web process of this number."""
        return Visitor(self.webs[web], id=visitor.id, name=visitor.name, session=visitor.session)

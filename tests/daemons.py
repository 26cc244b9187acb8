"""Servers that a test starts for itself, on free loopback ports and in temporary folders."""

import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psycopg
import redis

from tests.ports import free_port
from tests.programs import require
from tests.site import ROOT

START_SECONDS = 180


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=60):
    """The condition's first true value, or TimeoutError."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(0.1)
    return value


def health(url):
    """What /healthz says, with its status code as `status`."""
    try:
        response = build_opener(ProxyHandler({})).open(f"{url}/healthz", timeout=30)
    except HTTPError as error:
        response = error
    with response:
        return {**json.load(response), "status": response.status}


class Daemon:
    """A process that can be stopped, killed and started again. `ready` is a line of its log."""

    polite_signal = signal.SIGTERM

    def __init__(self, name, arguments, folder, *, ready="", port=None, **popen):
        self.name, self.arguments, self.ready, self.port = name, arguments, ready, port
        self.log_path = Path(folder) / f"{name}.log"
        self.popen = {"cwd": ROOT, **popen}
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def pid(self):
        return self.process.pid

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        return self.log_path.read_text(errors="replace") if self.log_path.exists() else ""

    def launch(self):
        """Start without waiting."""
        self._log_start = len(self.log)
        with self.log_path.open("a") as log:
            arguments = [str(argument) for argument in self.arguments]
            self.process = subprocess.Popen(
                arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.popen
            )

    def is_ready(self):
        return self.ready in self.log[self._log_start :] if self.ready else is_listening(self.port)

    def wait(self):
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if not self.is_running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.name} did not start:\n{self.log[-4000:]}")
            time.sleep(0.05)
        return self

    def start(self):
        self.launch()
        return self.wait()

    def stop(self, how=None):
        if self.is_running:
            self.process.send_signal(how or self.polite_signal)
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers: as if the network had gone."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @contextmanager
    def down(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    def restart(self):
        self.stop()
        return self.start()


class Redis(Daemon):
    """Keeps nothing on disk, so a restart loses everything."""

    def __init__(self, folder, *more):
        port = free_port()
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder, *more]
        arguments = [require("redis-server"), *options]
        super().__init__("redis", arguments, folder, ready="Ready to accept", port=port)
        self.url = f"redis://127.0.0.1:{port}/0"

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class Postgres(Daemon):
    """Use it in a `with`, which makes its files and removes them."""

    polite_signal = signal.SIGINT

    def __init__(self):
        self.programs = Path(require("pg_ctl")).resolve().parent
        # Not under a test's own folder, which the user that root hands over to cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="tavla-postgres-"))
        port, owner = free_port(), {}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-N", 200]
        arguments = [self.programs / "postgres", *options]
        super().__init__("postgres", arguments, self.folder, port=port, cwd=self.folder, **owner)
        self.ready = "ready to accept connections"
        self.url = f"postgres://tavla@127.0.0.1:{port}/postgres"

    def __enter__(self):
        options = ["-U", "tavla", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"]
        initdb = [self.programs / "initdb", "-D", "data", *options]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self.popen)
        return self.start()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def kill(self):
        """As after a crash: no checkpoint, and recovery from the log at the next start."""
        self.stop(signal.SIGQUIT)

    def new_database(self, name):
        """The address of a new, empty database."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return f"{self.url.rpartition('/')[0]}/{name}"

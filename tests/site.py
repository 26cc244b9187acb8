"""The real `tavla serve` in a subprocess, and players who reach it over HTTP and sockets."""

import html
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.ports import free_port

ROOT = Path(__file__).resolve().parent.parent
# The opening position, for Site.arrange.
START = {24: 2, 13: 5, 8: 3, 6: 5}, {1: 2, 12: 5, 17: 3, 19: 5}
PASSWORD = "çay-ve-zar-65"


class Site:
    """Keyword arguments are environment variables, such as TAVLA_TURN_SECONDS=2."""

    program = (sys.executable, "manage.py")
    folder = ROOT
    # Gives a data folder to begin from, which spares a start its migrations and static files.
    used_folder = None

    def __init__(self, data_dir, **environment):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.data_dir.with_suffix(".log")
        self.process = None
        self._shell = None
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            "TAVLA_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            # All the visitors of a test come from one address.
            "TAVLA_REQUEST_BURST": "100000",
            "TAVLA_REQUESTS_AT_ONCE": "100",
            **{name: str(value) for name, value in environment.items()},
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self.close_backstage()

    def close_backstage(self):
        if self._shell:
            self._shell.communicate()
            self._shell = None

    def start(self):
        if self.used_folder and not self.data_dir.exists():
            shutil.copytree(self.used_folder(), self.data_dir)
        starts = self.log.count("Tavla is at")
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port)],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while self.log.count("Tavla is at") == starts:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"The site did not start:\n{self.log}")
            time.sleep(0.05)
        return self

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self.log_path.read_text() if self.log_path.exists() else ""

    def command(self, *arguments):
        return subprocess.run(
            [*self.program, *arguments],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def call(self, function, *arguments, **keywords):
        """Call a function, named by its dotted path, on the site's data. See tests/backstage.py."""
        if self._shell is None:
            self._shell = subprocess.Popen(
                [sys.executable, "-m", "tests.backstage"],
                cwd=ROOT,
                env=self.env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        print(json.dumps([function, arguments, keywords]), file=self._shell.stdin, flush=True)
        answer = json.loads(self._shell.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def player(self, name):
        """A signed-in player, made without the sign-up form. A taken name gets a number."""
        return Visitor(self, **self.call("tests.backstage.signed_in_player", name))

    def match(self, first, second=None, **terms):
        """The id of a match under way. See tests.tables.start."""
        return self.call("tests.backstage.start", first.id, second and second.id, **terms)

    def arrange(self, table_id, mine, theirs, dice=None, **match):
        """Points are all in the mover's numbering, as in games.rules.position.board."""
        points = list(mine.items()), list(theirs.items())
        self.call("tests.backstage.arrange", table_id, *points, dice, **match)


class Visitor:
    def __init__(self, site, *, id=None, name="", session=""):
        self.site, self.id, self.name, self.session = site, id, name, session

    @classmethod
    def signing_up(cls, site, name, password):
        visitor = cls(site, name=name)
        visitor.post("/accounts/signup/", username=name, password1=password, password2=password)
        return visitor

    @classmethod
    def signing_in(cls, site, name, password):
        visitor = cls(site, name=name)
        visitor.post("/accounts/login/", login=name, password=password)
        return visitor

    def get(self, path):
        return self.get_bytes(path).decode()

    def get_bytes(self, path):
        opener = build_opener(ProxyHandler({}))
        opener.addheaders = [("Cookie", f"sessionid={self.session}")]
        return opener.open(self.site.url + path).read()

    def post(self, path, **fields):
        """Returns the address that the site ends up at."""
        token, jar = "t" * 32, CookieJar()
        body = urlencode({**fields, "csrfmiddlewaretoken": token}).encode()
        cookies = f"sessionid={self.session}; csrftoken={token}"
        request = Request(self.site.url + path, body)
        request.add_unredirected_header("Cookie", cookies)
        opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))
        if self.session:  # Otherwise a redirect carries the cookie that signing in has just set.
            opener.addheaders = [("Cookie", cookies)]
        address = opener.open(request).url
        self.session = {cookie.name: cookie.value for cookie in jar}.get("sessionid", self.session)
        return address

    def connect(self, path, *, origin=None):
        return Line(
            connect(
                f"ws://127.0.0.1:{self.site.port}{path}",
                origin=origin or self.site.url,
                additional_headers={"Cookie": f"sessionid={self.session}"},
                proxy=None,
                max_queue=None,
            )
        )

    def watch(self, table_id, language="en"):
        return self.connect(f"/ws/tables/{table_id}/?lang={language}")


class Line:
    """An open socket, read one partial at a time."""

    def __init__(self, websocket):
        self.websocket = websocket.__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.websocket.close()

    def send(self, type, **fields):
        self.websocket.send(json.dumps({"type": type, **fields}))

    def until(self, *texts, seconds=20):
        """The next push that holds all these texts."""
        deadline = time.monotonic() + seconds
        while True:
            push = self.websocket.recv(timeout=max(0, deadline - time.monotonic()))
            if all(text in push for text in texts):
                return push

    def table(self, *texts):
        return self.until('id="table"', *texts)

    def refusal(self):
        return attribute(self.until("data-reason"), "reason")


def attribute(push, name):
    """The value of the first data-NAME in a partial."""
    return html.unescape(re.search(f'data-{name}="([^"]*)"', push)[1])


def first_play(push):
    """Some legal play, read from a table partial's graph as the browser does."""
    nodes = attribute(push, "graph").split(";")
    steps, node = [], len(nodes) - 1
    while node:
        source, die, node = map(int, nodes[node].split()[0].rstrip("*").split("."))
        steps.append([source, max(0, source - die)])
    return steps


def play_to_the_end(*lines):
    """Each line's player answers every push with some legal move, until the match is over."""

    def play(line):
        while (phase := attribute(push := line.table(), "phase")) != "match-over":
            turn, game = int(attribute(push, "turn")), int(attribute(push, "game"))
            if "data-seed-for" in push:
                line.send(
                    "seed", commitment=attribute(push, "commitment"), seed=os.urandom(16).hex()
                )
            elif phase == "roll":
                line.send("roll", turn=turn)
            elif phase == "move":
                line.send("play", turn=turn, steps=first_play(push))
            elif (
                phase == "game-over" and "disabled" not in re.search('id="continue"[^>]*', push)[0]
            ):
                line.send("continue", game=game)

    with ThreadPoolExecutor(len(lines)) as players:
        list(players.map(play, lines))

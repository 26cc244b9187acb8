"""Two web processes, a worker and beat, on a PostgreSQL and a Redis that come and go."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster import Cluster
from tests.config import queues
from tests.daemons import health, wait_until
from tests.site import START, Visitor, attribute, first_play


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster") / "data"
    quick = {"TAVLA_PACE_SECONDS": 0, "TAVLA_MESSAGES_PER_SECOND": 1000, "TAVLA_MAX_GAMES": 1}
    # All its processes start at once on an empty database, so they race to migrate it.
    with Cluster(folder, **quick, **queues.SETTINGS) as cluster:
        yield cluster


@pytest.fixture
def cluster(running_cluster):
    for web in running_cluster.webs:
        wait_until(lambda web=web: health(web.url)["ok"])
    return running_cluster


@pytest.fixture
def table(cluster):
    """Ayşe is to roll on one web process, and Mehmet waits on the other."""
    ayse, mehmet = cluster.player("Ayşe"), cluster.player("Mehmet", web=1)
    table_id = cluster.match(ayse, mehmet, stake=100)
    cluster.arrange(table_id, *START)  # Every roll has a move.
    with ayse.watch(table_id) as hers, mehmet.watch(table_id) as his:
        turn = int(attribute(hers.table(), "turn"))
        his.table()
        for line in (hers, his):  # An answer shows that the socket has finished opening.
            line.send("nonsense")
            assert line.refusal() == "malformed"
        yield table_id, turn, hers, his


def take_turn(line, push):
    phase, turn = attribute(push, "phase"), int(attribute(push, "turn"))
    if phase == "roll":
        line.send("roll", turn=turn)
    elif phase == "move":
        line.send("play", turn=turn, steps=first_play(push))


def test_a_match_is_played_across_two_web_processes(cluster):
    players = cluster.player("Ayşe"), cluster.player("Mehmet", web=1)
    table_id = cluster.match(*players, stake=100)
    with players[0].watch(table_id) as hers, players[1].watch(table_id) as his:
        while True:
            pushes = hers.table(), his.table()
            if attribute(pushes[0], "phase") == "match-over":
                break
            take_turn(hers, pushes[0])
            take_turn(his, pushes[1])
    log = cluster.call("tests.backstage.log_of", table_id)
    assert (log["end"], log["games"][0]["end"]) == ("score", "borne_off")
    assert attribute(pushes[1], "phase") == "match-over"
    assert cluster.command("audit").returncode == 0


def test_a_backlog_keeps_to_its_own_threads(cluster, tmp_path):
    queues.check_that_a_backlog_keeps_to_its_own_threads(cluster, tmp_path)


def test_a_task_that_expires_in_the_backlog_is_dropped(cluster, tmp_path):
    queues.check_that_a_task_which_expires_in_the_backlog_is_dropped(cluster, tmp_path)


def test_no_request_fails_after_postgres_has_dropped_idle_connections(cluster):
    with ThreadPoolExecutor(8) as threads:  # Fills the pool.
        list(threads.map(Visitor(cluster).get, ["/leaderboard/"] * 24))
    with psycopg.connect(cluster.postgres.url) as admin:
        ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE state = 'idle'"
        assert len(admin.execute(ending).fetchall()) > 4
    assert [health(cluster.url)["database"] for _ in range(8)] == [True] * 8


def test_play_goes_on_without_redis_and_the_opponent_catches_up(cluster, table):
    table_id, turn, hers, his = table
    with cluster.redis.down():
        report = health(cluster.url)
        assert (report["status"], report["database"], report["broker"]) == (503, True, False)
        hers.send("chat", text="Kolay gelsin")
        hers.send("roll", turn=turn)
        rolled = hers.table('data-phase="move"')
        with cluster.player("Deniz", web=1).watch(table_id) as spectator:
            assert attribute(spectator.table(), "version") == attribute(rolled, "version")
    assert attribute(his.table(), "version") == attribute(rolled, "version")
    his.until("Kolay gelsin")
    take_turn(hers, rolled)
    his.table('data-phase="roll"')


def test_the_lobby_shows_a_table_opened_while_redis_was_away(cluster):
    ayse = cluster.player("Ayşe")
    with cluster.player("Deniz", web=1).connect("/ws/lobby/") as lobby:
        lobby.until('id="listing"')
        with cluster.redis.down():
            table_id = cluster.call("tests.backstage.open_table", ayse.id)
        lobby.until(table_id)
    assert "The lobby missed an update" not in cluster.webs[1].log


def test_a_silent_redis_holds_up_no_command(cluster, table):
    _, _, hers, his = table
    with cluster.redis.frozen():
        assert not health(cluster.url)["broker"]
        hers.send("forfeit")
        version = attribute(hers.table('data-phase="match-over"'), "version")
    # The push may have been given up on. Then the heartbeat tells, and the browser asks.
    his.until(f'data-version="{version}"')
    his.send("sync")
    his.table('data-phase="match-over"')


@pytest.mark.parametrize("fault", ["restart", "flush"])
def test_the_bot_moves_after_redis_has_lost_everything(cluster, fault):
    ayse = cluster.player("Ayşe")
    table_id = cluster.match(ayse, bot="casual")
    cluster.arrange(table_id, {13: 15}, {12: 15}, dice=(5, 3))
    with ayse.watch(table_id) as line:
        push = line.table('data-phase="move"')
        getattr(cluster.redis, fault)()
        take_turn(line, push)
        line.table('data-played-by="black"')


def roll_until_accepted(line, turn):
    for _ in range(30):
        line.send("roll", turn=turn)
        deadline = time.monotonic() + 30
        while "data-reason" not in (push := line.until(seconds=deadline - time.monotonic())):
            if 'data-phase="move"' in push:
                return push
    raise AssertionError("The roll was never accepted.")


def test_without_postgres_commands_are_refused_and_sockets_carry_on_later(cluster, table):
    table_id, turn, hers, his = table
    deniz = cluster.player("Deniz")
    with cluster.postgres.down():
        hers.send("roll", turn=turn)
        assert hers.refusal() == "try_again"
        for visitor in (deniz, Visitor(cluster)):
            with visitor.watch(table_id) as spectator, pytest.raises(ConnectionClosed) as closed:
                spectator.table()
            assert closed.value.rcvd.code == 4429
        with suppress(TimeoutError):  # Skips what was sent before.
            his.until("nothing", seconds=0)
        his.until('id="pulse"')
        assert not health(cluster.url)["database"]
    rolled = roll_until_accepted(hers, turn)
    assert attribute(his.table(), "version") == attribute(rolled, "version")
    wait_until(lambda: health(cluster.url)["ok"] and health(cluster.url)["sweep_age_seconds"] < 2)

"""Each stated limit, met over real sockets. Every test has a loopback address of its own."""

import itertools
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.sync.client import connect

from tests.daemons import wait_until
from tests.load.flooder import frame, handshake
from tests.site import Line, Site

BURST = 10
BODY_BYTES = 8192
REQUEST_BURST = 60
TRY_LATER = 4429
_hosts = (f"127.0.0.{number}" for number in itertools.count(2))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(
        tmp_path_factory.mktemp("limits") / "data",
        TAVLA_MESSAGE_BURST=BURST,
        TAVLA_MESSAGES_PER_SECOND=1,
        TAVLA_SOCKETS_PER_ACCOUNT=2,
        TAVLA_SOCKETS_PER_ADDRESS=4,
        TAVLA_REQUEST_BURST=REQUEST_BURST,
        TAVLA_REQUESTS_PER_SECOND=1,
        TAVLA_BODY_BYTES=BODY_BYTES,
    ) as site:
        yield site
    assert "Traceback" not in site.log


@pytest.fixture
def host():
    address = next(_hosts)
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip(f"This system has no loopback address {address}.")
    return address


@pytest.fixture
def dial(site, host):
    with ExitStack() as lines:

        def dial(player=None, path="/ws/site/", host=host, **options):
            websocket = connect(
                f"ws://127.0.0.1:{site.port}{path}",
                origin=site.url,
                additional_headers={"Cookie": f"sessionid={player.session if player else ''}"},
                proxy=None,
                source_address=(host, 0),
                max_queue=None,
                close_timeout=0.1,
                **options,
            )
            return lines.enter_context(Line(websocket))

        yield dial


@pytest.fixture
def http(site, host):
    with closing(HTTPConnection("127.0.0.1", site.port, 20, (host, 0))) as connection:
        yield connection


def last_words(line):
    """The refusals that a socket gets until it is closed, and the closing code."""
    reasons = []
    with suppress(ConnectionClosed):
        while True:
            reasons.append(line.refusal())
    return reasons, line.websocket.close_code


def answers(line):
    line.send("nonsense")
    return line.refusal() == "malformed"


def test_a_message_may_be_as_long_as_the_limit_and_no_longer(site, dial):
    ayse = site.player("Ayşe")
    line = dial(ayse, f"/ws/tables/{site.match(ayse, site.player('Mehmet'))}/")
    line.table()
    line.websocket.send('{"type": "sync"}'.ljust(2049))
    assert "2,048 bytes" in line.until("too_large")
    line.websocket.send('{"type": "sync"}'.ljust(2048))
    assert line.table()


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_huge_message_closes_the_socket_unread(dial, compression):
    line = dial(compression=compression)
    assert bool(line.websocket.protocol.extensions) == bool(compression)
    with suppress(ConnectionClosed):
        line.websocket.send("x" * 70_000)
    assert last_words(line)[0] == []


@pytest.mark.parametrize(
    "wish", [{}, {"server_no_context_takeover": True}, {"server_max_window_bits": 9}]
)
def test_boards_are_compressed_as_the_client_asks(site, dial, wish):
    ayse = site.player("Ayşe")
    path = f"/ws/tables/{site.match(ayse, site.player('Mehmet'))}/"
    line = dial(ayse, path, extensions=[ClientPerMessageDeflateFactory(**wish)])
    first = line.table()
    line.send("sync")
    assert line.websocket.protocol.extensions
    assert line.table().count("checker") == first.count("checker") >= 30


@pytest.mark.parametrize("depth", [3, 1000])
def test_a_message_nested_deeper_than_a_play_is_refused(site, dial, depth):
    ayse = site.player("Ayşe")
    line = dial(ayse, f"/ws/tables/{site.match(ayse, site.player('Mehmet'))}/")
    line.table()
    line.websocket.send('{"type":"sync","x":[[]]}')
    assert line.table()
    line.websocket.send(f'{{"type":"sync","x":{"[" * depth}{"]" * depth}}}')
    assert line.refusal() == "malformed"


def test_a_malformed_handshake_is_refused_and_logs_no_fault(site, http, dial):
    http.request("GET", "/ws/site/", headers={"Upgrade": "websocket", "Connection": "Upgrade"})
    assert http.getresponse().status == 400
    http.close()
    assert answers(dial())
    assert "Traceback" not in site.log


def test_a_flood_is_refused_by_name_and_then_closed(dial):
    line = dial()
    for _ in range(3 * BURST):
        with suppress(ConnectionClosed):
            line.send("nonsense")
    reasons, code = last_words(line)
    assert reasons[:BURST] == ["malformed"] * BURST
    assert reasons[-BURST:] == ["too_fast"] * BURST
    assert code == TRY_LATER


def test_neither_a_new_socket_nor_a_new_address_renews_the_allowance(site, dial):
    ayse = site.player("Ayşe")
    with dial(ayse) as line:
        for _ in range(2 * BURST):
            line.send("nonsense")
            line.refusal()
    assert last_words(dial(ayse, host=next(_hosts))) == (["too_fast"], TRY_LATER)
    assert answers(dial(site.player("Mehmet")))


def test_a_flood_of_pings_is_cut_off(dial):
    line = dial()
    assert answers(line)
    pongs = [line.websocket.ping(b"%d" % number) for number in range(20 * BURST)]
    assert last_words(line) == ([], 1006)
    assert pongs[0].is_set()
    assert not pongs[-1].is_set()


def test_an_account_has_only_so_many_sockets_until_it_closes_one(site, dial):
    ayse = site.player("Ayşe")
    first, second = dial(ayse), dial(ayse)
    assert answers(first)
    assert answers(second)
    assert last_words(dial(ayse, host=next(_hosts))) == (["too_many_sockets"], TRY_LATER)
    first.websocket.close()
    while site.call("tests.load.scenes.sockets_of", ayse.id) == 2:
        time.sleep(0.02)
    assert answers(dial(ayse))


def test_an_address_has_only_so_many_sockets(dial):
    assert all(answers(dial()) for _ in range(4))
    assert last_words(dial()) == (["too_many_sockets"], TRY_LATER)
    assert answers(dial(host=next(_hosts)))


def test_a_seated_player_gets_into_their_match_from_a_full_address(site, dial):
    ayse, deniz = site.player("Ayşe"), site.player("Deniz")
    path = f"/ws/tables/{site.match(ayse, site.player('Mehmet'))}/"
    assert all(dial(path=path).table() for _ in range(4))
    assert last_words(dial(deniz, path)) == (["too_many_sockets"], TRY_LATER)
    assert last_words(dial(ayse)) == (["too_many_sockets"], TRY_LATER)
    assert dial(ayse, path).table()


def test_a_seated_player_with_too_many_tabs_gets_one_at_their_match(site, dial):
    ayse = site.player("Ayşe")
    path = f"/ws/tables/{site.match(ayse, site.player('Mehmet'))}/"
    assert all(answers(dial(ayse)) for _ in range(2))
    assert dial(ayse, path).table()
    assert last_words(dial(ayse, path)) == (["too_many_sockets"], TRY_LATER)


def test_a_seated_player_gets_in_while_neighbours_are_turned_away(site, dial, host, http):
    ayse, deniz = site.player("Ayşe"), site.player("Deniz")
    page = f"/tables/{site.match(ayse, site.player('Mehmet'))}/"

    def is_refused():
        try:
            dial(deniz, f"/ws{page}").websocket.close()
        except InvalidStatus:
            return True

    with ThreadPoolExecutor(REQUEST_BURST // 2) as neighbours:
        crowd = [neighbours.submit(is_refused) for _ in range(REQUEST_BURST)]
        wait_until(lambda: any(one.done() and one.result() for one in crowd))
        http.request("GET", page, headers={"Cookie": f"sessionid={ayse.session}"})
        assert http.getresponse().status == 200
        assert all(dial(ayse, f"/ws{page}").table() for _ in range(2))


def test_an_address_that_keeps_reconnecting_is_turned_away(dial):
    def keep_reconnecting():
        for _ in range(REQUEST_BURST):
            dial().websocket.close()

    with pytest.raises(InvalidStatus, match="403"):
        keep_reconnecting()
    assert answers(dial(host=next(_hosts)))


def test_requests_past_the_allowance_wait_and_past_the_wait_are_refused(site, host):
    with ExitStack() as stack:
        connections = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, 60, (host, 0))))
            for _ in range(REQUEST_BURST + 30)
        ]
        for connection in connections:
            connection.request("GET", "/lobby")
        responses = [connection.getresponse() for connection in connections]
        refused = [response for response in responses if response.status == 429]
        assert 0 < len(refused) < len(responses) - 10
        assert b"Too many requests" in refused[0].read()
        assert refused[0].headers["Retry-After"] == "3"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(http, chunked):
    body = b"x" * (BODY_BYTES + 1)
    http.request("POST", "/accounts/login/", iter([body[:99], body[99:]]) if chunked else body)
    response = http.getresponse()
    assert response.status == 413
    assert b"8,192 bytes" in response.read()


def test_a_body_at_the_limit_reaches_the_site(http):
    http.request("POST", "/accounts/login/", b"x" * BODY_BYTES)
    assert http.getresponse().status == 403


def test_a_huge_body_is_refused_before_it_is_sent(http):
    http.request("POST", "/accounts/login/", headers={"Content-Length": str(10**12)})
    assert http.getresponse().status == 413


def test_a_reader_who_falls_behind_is_dropped_and_one_who_keeps_up_is_not(tmp_path):
    limits = {"TAVLA_MESSAGE_BURST": 10_000, "TAVLA_BACKLOG_BYTES": 50_000}
    with Site(tmp_path / "data", **limits) as site:
        ayse, mehmet = site.player("Ayşe"), site.player("Mehmet")
        table_id = site.match(ayse, mehmet)
        with ayse.watch(table_id) as keen, deaf_socket(site, table_id, mehmet) as deaf:
            keen.until('id="presence"', 'data-black="on"')
            boards = 0
            while site.call("tests.load.scenes.sockets_of", mehmet.id):
                boards += 1
                assert boards < 200, "megabytes were kept for a client that reads nothing"
                with suppress(ConnectionError):
                    deaf.sendall(frame('{"type": "sync"}'))
                keen.send("sync")
                keen.table()
            assert boards > 10
            assert answers(keen)
    assert "Traceback" not in site.log


def deaf_socket(site, table_id, player):
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", site.port))
    deaf.sendall(handshake(site.port, f"/ws/tables/{table_id}/", player.session))
    assert deaf.recv(12) == b"HTTP/1.1 101"
    return deaf

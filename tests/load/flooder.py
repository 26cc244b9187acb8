"""A client that sends as fast as it can, and comes back as soon as it is closed."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

from websockets.frames import Frame, Opcode

# Not the players' address, whose allowance it would use up.
HOST = "127.0.0.2"
PAGES_AT_ONCE = 20


def handshake(port, path, session):
    return (
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nCookie: sessionid={session}\r\n\r\n"
    ).encode()


def frame(text):
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=True)


def flood_socket(port, table_id, session, seconds):
    """Returns how many sockets it opened. Its messages are the dearest that need no turn."""
    volley = (frame('{"type": "sync"}') + frame('{"type": "roll", "turn": -1}')) * 1000
    sockets, end = 0, time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5, (HOST, 0)) as line:
            line.sendall(handshake(port, f"/ws/tables/{table_id}/", session))
            if line.recv(12) == b"HTTP/1.1 101":
                sockets += 1
                # It hangs up as soon as the server stops reading.
                line.settimeout(0.02)
                while time.monotonic() < end:
                    line.sendall(volley)
    return sockets


def flood_pages(port, session, seconds):
    """Returns how many times it was given the lobby."""
    end = time.monotonic() + seconds

    def keep_asking(_):
        served = 0
        with closing(HTTPConnection("127.0.0.1", port, 30, (HOST, 0))) as connection:
            while time.monotonic() < end:
                connection.request("GET", "/lobby/", headers={"Cookie": f"sessionid={session}"})
                response = connection.getresponse()
                response.read()
                served += response.status == 200
        return served

    with ThreadPoolExecutor(PAGES_AT_ONCE) as threads:
        return sum(threads.map(keep_asking, range(PAGES_AT_ONCE)))

"""Loopback ports for the tests' own servers.

A port that the system picks is one that it may also give to any outgoing connection, before
its server has started or while that server is down. These lie below that range.
"""

import os
import socket
from itertools import cycle

LOWEST, BLOCKS, BLOCK_SIZE = 10_000, 101, 220
# Each process has its own block, so two test workers are not handed the same port.
_first = LOWEST + os.getpid() % BLOCKS * BLOCK_SIZE
_candidates = cycle(range(_first, _first + BLOCK_SIZE, 2))


def free_port(in_a_row=1):
    """The first of one or two free ports."""
    for _ in range(BLOCK_SIZE):
        port = next(_candidates)
        if all(_is_free(port + n) for n in range(in_a_row)):
            return port
    raise RuntimeError(f"No port is free from {_first} to {_first + BLOCK_SIZE}.")


def _is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True

"""permessage-deflate. A pushed board is mostly the one before it, so the context is kept."""

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

# The window must hold the previous board. Each socket pays 4 bytes for each byte of it.
WINDOW_BITS = 13
# zlib's hash table and output buffer: 2 ** (level + 9) bytes for each socket.
MEMORY_LEVEL = 3
# What a client sends is short, so it gets the smallest window.
CLIENT_WINDOW_BITS = 9


def accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    """autobahn stops inflating a message at the server's limit on its size."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(
                offer,
                request_max_window_bits=CLIENT_WINDOW_BITS if offer.accept_max_window_bits else 0,
                window_bits=min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS),
                mem_level=MEMORY_LEVEL,
            )
    return None

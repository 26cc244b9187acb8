"""permessage-deflate. A pushed board is mostly the one before it, so the context is kept.

A socket keeps only the text that it last sent, and no compressor. Spectators have all been sent
the same text, so one compression serves them all.
"""

import zlib
from functools import lru_cache

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

# The window must hold the previous board.
WINDOW_BITS = 13
MEMORY_LEVEL = 6
# What a client sends is short, so it gets the smallest window.
CLIENT_WINDOW_BITS = 9
# RFC 7692 leaves out the empty block that ends every flush.
FLUSH_BYTES = 4


def accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    """autobahn stops inflating a message at the server's limit on its size."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(
                offer,
                request_max_window_bits=CLIENT_WINDOW_BITS if offer.accept_max_window_bits else 0,
                window_bits=min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS),
            )
    return None


@lru_cache(maxsize=16)
def deflate(text: str, context: bytes, window_bits: int) -> tuple[bytes, bytes]:
    """A message's payload, for a client whose window ends with `context`, and the next context."""
    data = text.encode()
    compressor = zlib.compressobj(wbits=-window_bits, memLevel=MEMORY_LEVEL, zdict=context)
    payload = compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)
    return payload[:-FLUSH_BYTES], (context + data)[-(2**window_bits) :]

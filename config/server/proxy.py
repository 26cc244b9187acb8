"""Who is really calling, when the site stands behind a proxy."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

Scope = dict[str, Any]

SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


def as_forwarded(scope: Scope) -> Scope:
    """The scope with the client's own address and scheme, if a trusted proxy vouches for them."""
    if not settings.TRUSTED_PROXIES or not scope.get("client"):
        return scope
    client = _parse(scope["client"][0])
    if client is None or not _is_trusted(client):
        return scope
    # Each proxy appends its caller. Entries before the first untrusted one could be forged.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        if not _is_trusted(client) or (caller := _parse(hop)) is None:
            break
        client = caller
    forwarded = {**scope, "client": [str(client), 0]}
    if _values(scope, b"x-forwarded-proto")[-1].lower() == "https":
        forwarded["scheme"] = SECURE_SCHEMES[scope["type"]]
    return forwarded


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [value.strip() for value in joined.decode("latin-1").split(",")]


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)

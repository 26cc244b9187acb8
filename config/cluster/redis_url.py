"""REDIS_URL as Celery's settings. Kombu reads an address differently from redis-py."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url


def broker(url: str) -> tuple[str, dict[str, Any] | None]:
    """Celery's `broker_url` and `broker_use_ssl`, for the database that redis-py would use."""
    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    try:
        options = parse_url(url)
    except ValueError as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be read: {error}") from None
    # Kombu fails on `?db=`, and given rediss:// it checks no certificate.
    address = f"redis://{urlsplit(url).netloc}/{options.get('db', 0)}"
    if url.startswith("redis://"):
        return address, None
    given = {name: value for name, value in options.items() if name.startswith("ssl_")}
    return address, {"ssl_cert_reqs": "required", "ssl_check_hostname": True, **given}

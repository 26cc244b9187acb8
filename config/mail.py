"""Where e-mail goes: to an SMTP server named by a URL, or else to the console."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
TIMEOUT_SECONDS = 10


def settings_from(url: str) -> dict[str, Any]:
    if not (url := url.strip()):
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    try:
        parts = urlsplit(url)
        port = parts.port or DEFAULT_PORTS[parts.scheme]
        if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
            raise ValueError
    except (KeyError, ValueError):
        # The URL itself is not shown, since it may hold a password.
        raise ImproperlyConfigured(
            "TAVLA_EMAIL_URL must look like smtp+tls://user:password@host:587 "
            "(or smtp://, or smtp+ssl://)."
        ) from None
    config = environ.Env.email_url_config(url)
    return {**config, "EMAIL_PORT": port, "EMAIL_TIMEOUT": TIMEOUT_SECONDS}

"""Log lines: one for each request, and none that holds a secret."""

import logging
import re
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

requests = logging.getLogger("tavla.requests")

# The first group is kept. Libraries and the database quote paths and rows in their errors.
SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"((?:invitations|reset(?:/|%2F)key|confirm-email)(?:/|%2F))[\w:%-]+",
        r"()\b[0-9a-f]{64}\b",
        r"(://[^\s:/@]*:)[^\s@]+(?=@)",
        r"(Failing row contains ).*",
    )
]


def configuration(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "line": {
                "class": "config.server.logs.DiscreetFormatter",
                "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
            }
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": level},
        "loggers": {
            "django.request": {"level": "ERROR"},
            # These would write a line for every task, or every second of an outage.
            "celery.app.trace": {"level": "WARNING"},
            "celery.beat": {"level": "WARNING"},
            "celery.worker.strategy": {"level": "WARNING"},
            "celery.worker.request": {"level": "WARNING"},
            "daphne": {"level": "WARNING"},
        },
    }


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in SECRETS:
            line = secret.sub(r"\1[hidden]", line)
        return line


def logging_answer(scope: dict[str, Any], send: Callable) -> Callable:
    """A `send` that logs how the request was answered. Query strings are left out."""
    if not requests.isEnabledFor(logging.INFO) or scope["path"] in ("/healthz", "/metrics"):
        return send
    started = time.monotonic()
    is_logged = False

    def send_and_log(message: dict[str, Any]) -> Any:
        nonlocal is_logged
        if not is_logged:
            is_logged = True
            _log(scope, message, time.monotonic() - started)
        return send(message)

    return send_and_log


def _log(scope: dict[str, Any], answer: dict[str, Any], seconds: float) -> None:
    status = answer.get("status") or (101 if answer["type"] == "websocket.accept" else 403)
    client = (scope.get("client") or ["-"])[0]
    method, path = scope.get("method", "SOCKET"), quote(scope["path"], errors="replace")
    requests.info("%s %s %s %s %.0f ms", client, method, path, status, seconds * 1000)

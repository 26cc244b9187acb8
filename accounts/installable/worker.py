"""The service worker's script, which changes with the release and with the language."""

import hashlib
import json

from django.templatetags.static import static
from django.urls import reverse

# All that the page for no network needs.
OFFLINE_FILES = ["css/site.css", "css/controls.css", "js/installable/offline.js", "img/logo.svg"]


def script(language: str) -> str:
    files = {
        "page": reverse("offline", query={"lang": language}),
        "assets": [static(name) for name in OFFLINE_FILES],
        "icon": static("img/app/icon-192.png"),
        "badge": static("img/app/badge.png"),
    }
    code = static("js/installable/worker.js")
    return f"const FILES = {json.dumps(files)};\nimportScripts({json.dumps(code)});\n"


def script_url(language: str) -> str:
    """A new address for each script, so that browsers need not ask about it with every page."""
    digest = hashlib.sha256(script(language).encode()).hexdigest()[:12]
    return reverse("service_worker", query={"lang": language, "v": digest})

"""Find the outside programs that some suites need."""

import os
import shutil
from glob import glob

import pytest

DEBIAN_PACKAGES = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "chromium": "chromium",
    "curl": "curl",
    "gnubg": "gnubg",
    "jq": "jq",
    "nginx": "nginx-light",
    "node": "nodejs",
    "npm": "npm",
    "openssl": "openssl",
    "pg_ctl": "postgresql",
    "pgbouncer": "pgbouncer",
    "pg_dump": "postgresql",
    "redis-server": "redis-server",
    "systemd-analyze": "systemd",
    "xgettext": "gettext",
}
# Debian keeps these off an ordinary user's PATH.
EXTRA_FOLDERS = ["/usr/games", "/usr/sbin", *sorted(glob("/usr/lib/postgresql/*/bin"))[::-1]]


def find(name):
    return shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *EXTRA_FOLDERS]))


def missing(message):
    """Skip the test, except in CI, where nothing may skip."""
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def require(name):
    return find(name) or missing(f"{name} is missing: apt-get install {DEBIAN_PACKAGES[name]}")

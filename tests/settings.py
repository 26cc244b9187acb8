"""Settings for tests that run Django in their own process."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="tavla-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["TAVLA_DATA_DIR"] = _data
# Only a database named for the tests is used, never the one that a shell happens to point at.
os.environ["DATABASE_URL"] = os.environ.get("TAVLA_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASE_URL, DATABASES, STORAGES  # noqa: E402

if not DATABASE_URL:
    # A file, so that concurrent tests meet SQLite's real locking.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
(DATA_DIR / "static").mkdir()
# No test may reach a real push service.
TAVLA_PUSH_HOSTS: list[str] = []
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

MIDDLEWARE = ["tests.config.probes.middleware", *MIDDLEWARE]
CELERY_IMPORTS = ["tests.config.probes"]

"""Static files: hashed and compressed into the data folder at start-up, served by WhiteNoise."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from filelock import FileLock
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django's own pattern for imports also matches the type comments in htmx's sources.
RELATIVE_IMPORT = (
    r"""(?m)^(?P<matched>(?P<lead>(?:import|} from)[^"\n]*)"(?P<url>\.\.?/[^"]+)";)$""",
    '%(lead)s"%(url)s";',
)


class HashedStorage(CompressedManifestStaticFilesStorage):
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (RELATIVE_IMPORT,)))


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        # The files are small, and Django warns of every streamed file under ASGI.
        found = static_file.get_response(request.method, request.META)
        body = b""
        if found.file:
            with found.file:
                body = found.file.read()
        response = HttpResponse(body, status=int(found.status))
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        return response


def collect_if_changed() -> None:
    root = Path(settings.STATIC_ROOT)
    root.mkdir(parents=True, exist_ok=True)
    stamp = root.with_suffix(".stamp")
    with FileLock(root.with_suffix(".lock")):
        sources = _fingerprint()
        collected = stamp.exists() and (root / HashedStorage.manifest_name).exists()
        if not collected or stamp.read_text() != sources:
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(sources)


def _fingerprint() -> str:
    files = []
    for finder in get_finders():
        for name, storage in finder.list([]):
            stat = Path(storage.path(name)).stat()
            files.append((name, stat.st_size, stat.st_mtime_ns))
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()

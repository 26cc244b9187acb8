import sys
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand


class OperatorCommand(BaseCommand):
    """Tells a fault in the set-up in one line, with no traceback."""

    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.run(**options)
        except ImproperlyConfigured as error:
            sys.exit(f"tavla: {error}")

    def run(self, *args: Any, **options: Any) -> None:
        raise NotImplementedError

"""Django's extraction, set so that the catalogue changes only when the words do."""

import re
from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

NOT_THE_SITE = ["dist", "docs", "node_modules", "static", "tavla-data", "tests"]


class Command(makemessages.Command):
    # A guessed translation is too easily left in.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {"add_location": "file", "no_obsolete": True, "no_wrap": True}
        options["ignore_patterns"] += NOT_THE_SITE
        super().handle(*args, **options)

    def write_po_file(self, potfile: str, locale: str) -> None:
        super().write_po_file(potfile, locale)
        catalogue = Path(potfile).parent / locale / "LC_MESSAGES" / f"{self.domain}.po"
        undated = re.sub(r'"POT-Creation-Date: .*\n', "", catalogue.read_text("utf-8"))
        catalogue.write_text(undated, "utf-8")

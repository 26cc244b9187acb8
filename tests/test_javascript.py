"""Checks of the front end that need no browser."""

import re
import subprocess

from tests import programs
from tests.site import ROOT


def test_the_pure_modules():
    files = sorted(ROOT.glob("tests/js/*.test.js"))
    done = subprocess.run(
        [programs.require("node"), "--test", *files], capture_output=True, text=True
    )
    assert files
    assert done.returncode == 0, done.stdout


def test_no_page_needs_what_ios_16_or_chrome_110_lacks():
    too_new = re.compile(
        r"light-dark\(|color-mix\(|oklch\(|:\s*subgrid|@starting-style|@scope|^\s*&"
        r"|\spopover(target)?[=\s>]|Popover\(|:popover-open|\(\?<[!=]|\.groupBy\(|withResolvers",
        re.MULTILINE,
    )
    files = [
        path
        for kind in ("static/**/*.css", "static/**/*.js", "templates/**/*.html")
        for path in ROOT.glob(kind)
    ]
    assert files
    assert [(f.name, m[0]) for f in files for m in too_new.finditer(f.read_text())] == []

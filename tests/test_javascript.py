"""Runs tests/js, the tests of JavaScript that needs no browser."""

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

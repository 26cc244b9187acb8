import re

import pytest
from django.core.management import get_commands

from config import cli


@pytest.fixture
def tavla(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["tavla", *arguments])
        cli.main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("arguments", [[], ["help"], ["-h"], ["--help"]])
def test_help_lists_the_sites_own_commands(tavla, arguments):
    listed = set(re.findall(r"^  (\w+)", tavla(*arguments), re.MULTILINE))
    ours = {
        name for name, app in get_commands().items() if re.match("accounts|config|games|lobby", app)
    }
    assert listed == ours - {"makemessages"} | {"createsuperuser", "changepassword"}


def test_the_version_is_the_installed_packages(tavla, tmp_path, monkeypatch):
    package = tmp_path / "tavla-7.3.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: tavla\nVersion: 7.3\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert tavla("--version") == "tavla 7.3\n"

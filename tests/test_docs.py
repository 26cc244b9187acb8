"""The manual keeps up with the code."""

import re

import pytest

from games.table.refusals import MESSAGES
from tests.site import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path):
    return path.read_text(encoding="utf-8")


def settings_in(paths):
    return {name for path in paths for name in re.findall(r"TAVLA_[A-Z0-9_]+", text_of(path))}


def test_the_settings_in_the_manual_are_the_ones_that_exist():
    real = settings_in([*(ROOT / "config").rglob("*.py"), ROOT / "tests/settings.py"])
    assert settings_in(PAGES) == real


def test_every_refusal_is_in_the_protocol():
    protocol = text_of(ROOT / "docs/protocol.md")
    assert [reason for reason in MESSAGES if f"`{reason}`" not in protocol] == []


def test_the_readme_lists_every_page():
    readme = text_of(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

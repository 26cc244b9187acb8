"""The committed Turkish is complete and current. `make messages` refreshes it."""

import re
import shutil
import subprocess
import sys
from collections import Counter

import polib
import pytest

from tests import programs
from tests.site import ROOT

CATALOGUE = "config/locale/tr/LC_MESSAGES/django.po"
SOURCES = ("accounts", "config", "games", "lobby", "templates")
PLACEHOLDER = r"%\(\w+\)[-.\d]*[a-z]|%[sdr]|\{\w*\}"
MARKUP = r"</?[a-z][^>]*>"


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / CATALOGUE)


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def turkish(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def parts(text):
    return Counter(re.findall(f"{PLACEHOLDER}|{MARKUP}", text.replace("%%", "")))


def test_the_catalogue_holds_exactly_the_words_in_the_source(catalogue, tmp_path):
    programs.require("xgettext")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    command = ["-m", "django", "makemessages", "--locale", "tr", "--settings", "config.settings"]
    subprocess.run([sys.executable, *command], cwd=tmp_path, check=True)
    assert set(map(key, polib.pofile(tmp_path / CATALOGUE))) == set(map(key, catalogue))


def test_nothing_is_untranslated_fuzzy_or_obsolete(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_a_translation_keeps_the_placeholders_and_the_markup(catalogue):
    assert [
        text
        for entry in catalogue
        for text in turkish(entry)
        if parts(text) != parts(entry.msgid_plural or entry.msgid)
    ] == []


def test_no_suffix_is_glued_to_a_placeholder(catalogue):
    """A Turkish suffix depends on how the word before it sounds."""
    glued = re.compile(rf"(?:{PLACEHOLDER})(?:</\w+>|”)?['’]?[^\W\d]")
    assert [text for entry in catalogue for text in turkish(entry) if glued.search(text)] == []


def test_the_compiled_catalogue_matches(catalogue):
    compiled = polib.mofile(str((ROOT / CATALOGUE).with_suffix(".mo")))
    assert {key(e): turkish(e) for e in compiled} == {key(e): turkish(e) for e in catalogue}


def test_the_catalogue_has_no_line_numbers(catalogue):
    assert not [line for entry in catalogue for _, line in entry.occurrences if line]

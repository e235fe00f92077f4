"""Every sentence is in every catalogue, with its placeholders."""

import re
import subprocess

import pytest

from firmware_host.catalogues import FOLDERS, read
from tests.support import ROOT, lines_of_json
from tools.catalogues import PLURALS, templates


def fields(text):
    return set(re.findall(r"\{(\w*)\}", text))


def test_the_templates_are_those_of_the_source():
    found = [(e.msgid, e.occurrences) for each in templates().values() for e in each]
    kept = [(e.msgid, e.occurrences) for e in read("popdome.pot")]
    assert kept == found, "python -m tools.catalogues"


@pytest.mark.parametrize("code", PLURALS)
def test_nothing_is_missing(code, tmp_path):
    catalogue = {entry.msgid: entry for entry in read(f"{code}.po").translated_entries()}
    for wanted in read("popdome.pot"):
        entry, needed = catalogue[wanted.msgid], fields(wanted.msgid)
        if wanted.msgid_plural:
            one, many = entry.msgstr_plural.values()
            assert (fields(one) | {"count"}, fields(many)) == (needed | {"count"}, needed)
        else:
            assert fields(entry.msgstr) == needed, wanted.msgid
    for folder in FOLDERS:
        check = ["msgfmt", "--check-format", "-o", tmp_path / "mo", folder / f"{code}.po"]
        subprocess.run(check, check=True)


def test_the_page_has_no_words_that_are_not_marked():
    static = ROOT / "firmware_host/web/static"
    page = re.sub("<noscript>.*</noscript>", "", (static / "index.html").read_text())
    unmarked = re.findall(r"(?<!data-t)>([^<>]*[A-Za-z]{2}[^<>]*)<", page)
    same_everywhere = {
        "popdome",
        "TRY ME",
        "ON",
        "OFF",
        "English",
        "Deutsch",
        "Français",
        "Español",
    }
    assert {text.strip() for text in unmarked} - same_everywhere == {
        "Pop!",
        "Play",
    }  # set by script
    for script in static.glob("*.js"):
        code = re.sub(r'\btn?\(("[^"]*",? ?)+|//.*', "", script.read_text())
        assert not re.findall(r'["`][A-Z][a-z]+ [a-z]+', code), script


def test_the_language_changes_the_sentences_and_nothing_else(cli, tmp_path):
    def played(code):
        state = ("--state", tmp_path / code)
        game = ("--edition", "trolls", "--players", "red,blue", "--seed", 1, "--language", code)
        events = lines_of_json(cli("sim", "--demo", "--json", *game, *state)[1])
        texts = [event.pop("text", "") for event in events]
        return (
            texts,
            [{**e, "options": len(e.get("options", ()))} for e in events],
            cli("export", *state),
        )

    english, *rest = played("en")
    for code in PLURALS:
        texts, *same = played(code)
        assert same == rest
        assert not {text for text in texts if " " in text} & set(english)

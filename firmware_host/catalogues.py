"""Reading the .po files: the table's own under words/, and the built-in editions'."""

import io
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from typing import Any

from firmware_host.words.language import ENGLISH, Language

FOLDERS = [Path(__file__).with_name(owner) / "locale" for owner in ("words", "editions")]


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    catalogue = read(f"{code}.po")
    templates = {
        entry.msgid: entry.msgstr or [*entry.msgstr_plural.values()]
        for entry in catalogue.translated_entries()
    }
    return Language(code, GNUTranslations(io.BytesIO(catalogue.to_binary())), templates)


def read(name: str) -> Any:
    import polib

    first, second = (polib.pofile(str(folder / name)) for folder in FOLDERS)
    first.extend(second)
    return first

"""Finds every sentence, in Python and on the page, and brings the .pot and .po files up to date.

example:
  python -m tools.catalogues
"""

import ast
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

import polib

import firmware_host
from firmware_host.catalogues import FOLDERS

PACKAGE = Path(firmware_host.__file__).parent
PLURALS = {"de": "n != 1", "fr": "n > 1", "es": "n != 1"}
_TEMPLATES = {"sentence": 1, "say": 1, "plural": 2, "count": 2}
_STRING = r'("(?:[^"\\]|\\.)*")'


def _in_python(path: Path) -> Iterator[list[str]]:
    if path.parent.name in ("doctor", "voice", "parts"):  # their say() is another
        return
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        wanted = _TEMPLATES.get(getattr(call.func, "attr", getattr(call.func, "id", "")), 0)
        texts = [getattr(argument, "value", None) for argument in call.args[:wanted]]
        if wanted and len(texts) == wanted and all(isinstance(text, str) for text in texts):
            yield texts


def _on_the_page(path: Path) -> Iterator[list[str]]:
    text = path.read_text(encoding="utf-8")
    for one, first, second in re.findall(rf"\bt\({_STRING}|\btn\({_STRING}, {_STRING}", text):
        yield [json.loads(each) for each in (one, first, second) if each]
    for inner, label in re.findall(r' data-t>([^<]+)<|data-t-label="([^"]+)"', text):
        yield [html.unescape(inner or label)]


def templates() -> dict[Path, polib.POFile]:
    """For each folder of catalogues, what the source has now."""
    found: dict[str, polib.POEntry] = {}
    for path in sorted(PACKAGE.rglob("*"), key=lambda path: ("editions" in path.parts, path)):
        read = {".py": _in_python, ".js": _on_the_page, ".html": _on_the_page}.get(path.suffix)
        for one, *many in read(path) if read else ():
            entry = found.setdefault(one, polib.POEntry(msgid=one, flags=["python-brace-format"]))
            if many:
                entry.msgid_plural, entry.msgstr_plural = many[0], {0: "", 1: ""}
            if (place := (str(path.relative_to(PACKAGE)), "")) not in entry.occurrences:
                entry.occurrences.append(place)
    files = {folder: _catalogue("") for folder in FOLDERS}
    for entry in found.values():
        files[FOLDERS[entry.occurrences[0][0].startswith("editions/")]].append(entry)
    return files


def _catalogue(code: str) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=100)
    catalogue.header = "popdome's sentences. The translations are model-translated."
    catalogue.metadata = {
        "Project-Id-Version": "popdome",
        "Language": code,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": f"nplurals=2; plural=({PLURALS.get(code, 'n != 1')});",
    }
    return catalogue


def main() -> None:
    for folder, template in templates().items():
        folder.mkdir(exist_ok=True)
        template.save(str(folder / "popdome.pot"))
        for code in PLURALS:
            path, new = folder / f"{code}.po", _catalogue(code)
            old = {entry.msgid: entry for entry in polib.pofile(str(path))} if path.exists() else {}
            for entry in polib.pofile(str(folder / "popdome.pot")):
                if was := old.get(entry.msgid):
                    entry.msgstr, entry.msgstr_plural = was.msgstr, was.msgstr_plural
                new.append(entry)
            new.save(str(path))
            print(f"{path.relative_to(PACKAGE)}: {len(new.untranslated_entries())} to translate")


if __name__ == "__main__":
    main()

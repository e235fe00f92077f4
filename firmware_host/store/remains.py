"""Finding the rows in a damaged store's bytes, with no help from its header or its trees.

Rows are only ever added, so every copy of one is true: in the file, or in any frame of the log,
whatever its checksum. Where copies differ, one is damaged, and the most common is tried first.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from firmware_host.store import schema
from firmware_host.store.log import FRAME_HEADER, LOG_HEADER

# SQLite's record format: a header of its own length and each column's type, then the values.
_ENTRY = re.compile(
    rb"\x04([\x01-\x04\x09])([\x01-\x03\x09])([\x15-\x7f])"
    rb"(?s:(.{0,7}?))(?=pop |move|roll|shak|undo)"
)
_GAME = re.compile(
    rb"([\x80-\xff]{0,3}[\0-\x7f])[\5\6]\0([\x80-\xff]?[\1-\x7f])([\0-\x7f])([\x08\x09])"
    rb"(?=edition )"
)
_ONE = 9  # the type of the integer 1, which takes no bytes

_Page = tuple[str, int]  # a file's name, and a place in it


class Heading(NamedTuple):
    setup: str
    imported: bool
    ranking: str


class Remains:
    """One pass notes which pages hold each game, so that memory stays small."""

    def __init__(self, folder: Path) -> None:
        self._headings: dict[int, Counter[Heading]] = defaultdict(Counter)
        self._pages: dict[int, list[_Page]] = defaultdict(list)
        self.folder = folder
        for name, first, step in (
            (schema.FILE, 0, schema.PAGE),
            (f"{schema.FILE}-wal", LOG_HEADER + FRAME_HEADER, FRAME_HEADER + schema.PAGE),
        ):
            with suppress(FileNotFoundError):
                for at in range(first, (folder / name).stat().st_size, step):
                    self._note((name, at))

    @property
    def ids(self) -> list[int]:
        """Newest first."""
        return sorted({*self._headings, *self._pages}, reverse=True)

    def headings(self, game_id: int) -> list[Heading]:
        return [heading for heading, _ in self._headings.get(game_id, Counter()).most_common()]

    def lines(self, game_id: int) -> list[list[str]]:
        """The readings of each entry, up to the first that is gone."""
        found: dict[int, Counter[str]] = defaultdict(Counter)
        for page in self._pages.get(game_id, ()):
            for game, number, line in _entries(self._read(page)):
                if game == game_id:
                    found[number][line.decode(errors="replace")] += 1
        lines: list[list[str]] = []
        while readings := found.get(len(lines) + 1):
            lines.append([line for line, _ in readings.most_common()])
        return lines

    def _note(self, page: _Page) -> None:
        data = self._read(page)
        for game_id in {game for game, _, _ in _entries(data)}:
            self._pages[game_id].append(page)
        if b"edition " in data:
            for game_id, heading in _headings(data):
                self._headings[game_id][heading] += 1

    def _read(self, page: _Page) -> bytes:
        with (self.folder / page[0]).open("rb", buffering=0) as file:
            file.seek(page[1])
            return file.read(schema.PAGE)


def _entries(page: bytes) -> Iterator[tuple[int, int, bytes]]:
    for match in _ENTRY.finditer(page):
        (game_type,), (number_type,), (line_type,), numbers = match.groups()
        split, length = game_type % _ONE, _text_length(line_type)
        end = match.end() + length
        # The byte in front is the whole record's length, which tells a row from a likeness.
        whole = page[match.start() - 1] == end - match.start() and end <= len(page)
        if whole and len(numbers) == split + number_type % _ONE:
            game, number = int.from_bytes(numbers[:split]), int.from_bytes(numbers[split:])
            yield game or 1, number or 1, page[match.end() : end]


def _headings(page: bytes) -> Iterator[tuple[int, Heading]]:
    for match in _GAME.finditer(page):
        game_id, setup_type, ranking_type, imported = map(_varint, match.groups())
        end = match.end() + _text_length(setup_type)
        size = end + _text_length(ranking_type) - match.end(1)
        in_front = bytes([size] if size < 128 else [128 | size >> 7 & 127, size & 127])
        if page.endswith(in_front, 0, match.start()) and end <= len(page):
            setup = page[match.end() : end].decode(errors="replace")
            ranking = page[end : end + _text_length(ranking_type)].decode(errors="replace")
            yield game_id, Heading(setup, imported == _ONE, ranking)


def _text_length(kind: int) -> int:
    return max(0, kind - 13) // 2


def _varint(data: bytes) -> int:
    return sum((byte & 127) << 7 * place for place, byte in enumerate(reversed(data)))

"""Setting a damaged store aside, and carrying its games into a new one, the current one first."""

import shutil
from collections.abc import Container, Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from firmware_host.errors import InputError, MissingEdition
from firmware_host.game.setup import Setup
from firmware_host.store import schema
from firmware_host.store.rebuild import Rebuilder
from firmware_host.store.remains import Remains
from firmware_host.store.store import Record, Store, Unread, read_setup

_BATCH = 4


class Rescued(NamedTuple):
    record: Record | Unread
    game_id: int
    imported: bool


class Rescue:
    """The games of one damaged-N folder, but for those that are `safe` already."""

    def __init__(self, folder: Path, safe: Container[int], likely: list[Setup]) -> None:
        self.count = 0
        self._rebuilder = Rebuilder(likely)
        self.remains = remains = Remains(folder)
        ids = [game_id for game_id in remains.ids if game_id not in safe]
        # After the game to resume comes the newest, so that no new game takes an old one's number.
        current = next(filter(self._was_played_here, ids), None)
        self._waiting = sorted(ids, key=lambda game_id: game_id != current)[::-1]

    @property
    def done(self) -> bool:
        return not self._waiting

    def batch(self) -> list[Rescued]:
        """The next few games. It touches no store, so any thread may do it."""
        return list(islice(self._games(), _BATCH))

    @property
    def guessed(self) -> int:
        return self._rebuilder.guessed

    def _was_played_here(self, game_id: int) -> bool:
        return not any(h.imported and h.ranking for h in self.remains.headings(game_id))

    def _games(self) -> Iterator[Rescued]:
        while self._waiting:
            game_id = self._waiting.pop()
            headings, lines = self.remains.headings(game_id), self.remains.lines(game_id)
            record: Record | Unread
            if headings and _needs_a_plug_in(headings[0].setup):
                ranking = max(heading.ranking for heading in headings)
                record = Unread(headings[0].setup, [readings[0] for readings in lines], ranking)
            elif game := self._rebuilder.game([heading.setup for heading in headings], lines):
                record = Record.of(game)
            else:
                continue
            self.count += 1
            yield Rescued(record, game_id, any(h.imported for h in headings))


def _needs_a_plug_in(heading: str) -> bool:
    try:
        read_setup(heading, "setup")
    except InputError as error:
        return isinstance(error, MissingEdition)
    return False


def keep(store: Store, games: list[Rescued]) -> None:
    with store.transaction():
        for record, game_id, imported in games:
            if isinstance(record, Unread):
                store.keep_unread(record, game_id, imported)
            else:
                store.save(record, game_id, imported)


def begin_rescue(directory: Path, likely: list[Setup]) -> Rescue:
    """Leaves a new store in place, with the first batch in it.

    That is built beside the old one and takes its place last, so that a power cut in the middle
    leaves the damaged store where it was, to be rescued at the next start.
    """
    path, bench = directory / schema.FILE, directory / "rescue"
    aside = next(name for n in count(1) if not (name := directory / f"damaged-{n}").exists())
    with schema.alone(directory):
        shutil.rmtree(bench, ignore_errors=True)
        try:
            _copy_store(path, bench / "kept")
            rescue = Rescue(bench / "kept", (), likely)
            with Store(bench) as store:
                keep(store, rescue.batch())
            if not rescue.done:
                (bench / "kept" / schema.UNFINISHED).touch()
                schema.sync(bench / "kept")
            rescue.remains.folder = (bench / "kept").replace(aside)
            schema.sync(directory)
            (bench / schema.FILE).replace(schema.beside(path, schema.RESCUED))
            schema.sync(directory)
            schema.take_rescued(path)
        finally:
            shutil.rmtree(bench, ignore_errors=True)
    return rescue


def _copy_store(path: Path, directory: Path) -> None:
    directory.mkdir(parents=True)
    for file in (path, schema.beside(path, "-wal")):
        if file.exists():
            schema.sync(Path(shutil.copyfile(file, directory / file.name)))
    schema.sync(directory)

"""Setting a damaged store aside, and carrying what can still be read into a new one."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from firmware_host.errors import InputError
from firmware_host.store import schema
from firmware_host.store.store import Record, Store, read_setup
from firmware_host.table.entry import Entry
from firmware_host.table.game import Game

_MOST_LOST_IN_A_ROW = 500


def rescue(directory: Path) -> tuple[Path, int]:
    """Returns where the damaged files now are, and how many games were saved from them.

    The new store is built beside the old one and takes its place last, so that a power cut in the
    middle leaves the damaged store where it was, to be rescued at the next start.
    """
    path, bench = directory / schema.FILE, directory / "rescue"
    aside = next(name for n in count(1) if not (name := directory / f"damaged-{n}").exists())
    shutil.rmtree(bench, ignore_errors=True)
    try:
        _copy_store(path, bench / "kept")
        _copy_store(path, bench / "patched")
        with Store(bench) as store, store.transaction():
            for game, game_id, imported in _readable_games(bench / "patched" / schema.FILE):
                store.save(Record.of(game), game_id, imported)
            saved = store.count()
        (bench / "kept").replace(aside)
        for suffix in ("-wal", "-shm"):
            schema.beside(path, suffix).unlink(missing_ok=True)
        (bench / schema.FILE).replace(path)
        schema.sync(directory)
    finally:
        shutil.rmtree(bench, ignore_errors=True)
    return aside, saved


def _copy_store(path: Path, directory: Path) -> None:
    directory.mkdir(parents=True)
    for file in (path, schema.beside(path, "-wal")):
        if file.exists():
            schema.sync(Path(shutil.copyfile(file, directory / file.name)))
    schema.sync(directory)


def _readable_games(copy: Path) -> Iterator[tuple[Game, int, bool]]:
    _make_whole(copy)
    with closing(sqlite3.connect(copy)) as db:
        db.text_factory = lambda data: data.decode(errors="replace")
        game_id = lost = 0
        while lost < _MOST_LOST_IN_A_ROW:
            try:
                query = "SELECT id, setup, imported FROM games WHERE id > ? ORDER BY id LIMIT 1"
                row = db.execute(query, (game_id,)).fetchone()
            except (sqlite3.Error, UnicodeError):
                game_id, lost = game_id + 1, lost + 1
                continue
            if row is None or row[0] <= game_id:
                return
            game_id, lost = row[0], 0
            with suppress(InputError):
                yield _replayed(db, game_id, row[1]), game_id, bool(row[2])


def _replayed(db: sqlite3.Connection, game_id: int, setup: object) -> Game:
    """The game up to its first entry that is missing or makes no sense."""
    game = Game(read_setup(setup, "setup"))
    query = "SELECT line FROM entries WHERE game = ? AND number = ?"
    with suppress(sqlite3.Error, InputError):
        while row := db.execute(query, (game_id, len(game.entries) + 1)).fetchone():
            game.apply(Entry.parse(str(row[0])))
    return game


def _make_whole(copy: Path) -> None:
    """SQLite reads nothing from a file that is shorter than its header says. So clear that count,
    and drop a last page that is only partly there."""
    with copy.open("a+b") as file:
        size = file.tell()
        file.truncate(max(schema.PAGE, size - size % schema.PAGE))
    with copy.open("r+b") as file:
        file.seek(28)
        file.write(bytes(4))

"""The store's file: creating it, and deciding whether it may be opened."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from firmware_host.errors import PopdomeError

FILE = "games.sqlite3"
FORMAT = 1

_MAGIC = b"SQLite format 3\0"
_APPLICATION = int.from_bytes(b"POPD")
PAGE = 4096
_SCHEMA = f"""
PRAGMA page_size = {PAGE};
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,  -- the only order: a Pi has no clock
    setup TEXT NOT NULL,
    ranking TEXT,
    imported INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE entries (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
-- Running counts, so that starting does not have to read every game.
CREATE TABLE tallies (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
COMMIT;
PRAGMA journal_mode = WAL;
"""


class Damaged(PopdomeError):
    pass


class TooNew(PopdomeError):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is in format {version}, from a newer popdome; this one reads format {FORMAT}."
            "\nUpgrade popdome, or use another --state directory. The file is untouched."
        )


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy, which passes."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, Damaged | UnicodeError)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def create(path: Path) -> None:
    """Make an empty store. It appears whole or not at all, so an empty file always means damage."""
    draft = beside(path, ".new")
    for suffix in ("", "-journal", "-wal", "-shm"):
        beside(draft, suffix).unlink(missing_ok=True)
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.executescript(_SCHEMA)
    draft.replace(path)
    sync(path.parent)


def sync(path: Path) -> None:
    """Wait until this file, or this directory's list of files, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def connect(path: Path, writable: bool) -> sqlite3.Connection:
    _inspect(path)
    has_log = beside(path, "-wal").exists()
    if has_log or not writable:
        # Only looking: closing a writable connection would fold the log into the file.
        alone = not has_log and not os.access(path.parent, os.W_OK)
        db = _open(path, "immutable=1" if alone else "mode=ro")
        try:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise TooNew(path, version)
        except BaseException:
            db.close()
            raise
        if not writable:
            return db
        db.close()
    db = _open(path, "mode=rw")
    # The default for WAL lets a power cut take back the last commits.
    db.execute("PRAGMA synchronous = FULL")
    return db


def _open(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=1)
    try:
        db.execute("PRAGMA cache_size = 64")
    except BaseException:
        db.close()
        raise
    return db


def _inspect(path: Path) -> None:
    """Read the header ourselves, since SQLite may write as soon as it opens a file."""
    with path.open("rb") as file:
        header = file.read(100)
    if len(header) < 100 or not header.startswith(_MAGIC):
        raise Damaged("it is not an SQLite file")
    version = int.from_bytes(header[60:64])
    if version > FORMAT:
        raise TooNew(path, version)
    if version != FORMAT or int.from_bytes(header[68:72]) != _APPLICATION:
        raise Damaged("it is not a popdome store")
    if path.stat().st_size % PAGE:
        raise Damaged("it has been cut short")

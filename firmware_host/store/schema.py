"""The store's file: creating it, and deciding whether it may be opened."""

import fcntl
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from firmware_host.errors import PopdomeError
from firmware_host.store.log import has_lost_commits

FILE = "games.sqlite3"
FORMAT = 1

#: While this file is in a damaged-N folder, games there have yet to be carried over.
UNFINISHED = "unfinished"
#: A whole new store, about to take a damaged one's place.
RESCUED = ".rescued"

# The name, the page size, the journal mode, and three constants.
_HEADS = tuple(b"SQLite format 3\0\x10\0" + mode + b"\0@  " for mode in (b"\2\2", b"\1\1"))
_NO_FORMAT = 2**16  # no release will get this far, so a larger number is damage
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


class _Connection(sqlite3.Connection):
    def close(self) -> None:
        with _opening:
            super().close()
            _open_here.pop(self, None)


# Closing any descriptor of a file drops all of this process's locks on it, SQLite's too. So the
# files are read directly only while this process has no connection to them.
_opening = threading.RLock()
_open_here: WeakKeyDictionary[_Connection, tuple[int, int]] = WeakKeyDictionary()


def identity(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_dev, facts.st_ino


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def alone(directory: Path) -> Iterator[None]:
    """Keep other popdomes from making, replacing or importing into the store."""
    with open(os.open(directory / "store.lock", os.O_RDONLY | os.O_CREAT, 0o644)) as lock:
        give_to_owner(lock.fileno(), directory)
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def give_to_owner(file: Path | int, like: Path) -> None:
    """What is made under sudo must still be the service's."""
    owner = like.stat()
    if os.geteuid() == 0 and owner.st_uid:
        with suppress(PermissionError):  # a file system with no owners
            os.chown(file, owner.st_uid, owner.st_gid)


def prepare(path: Path) -> None:
    """See that there is a store. It appears whole or not at all, so an empty file is damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with alone(path.parent):
        take_rescued(path)
        if path.exists():
            return
        if beside(path, "-wal").exists():
            raise Damaged("only its log is left")
        draft = beside(path, ".new")
        for suffix in ("", "-journal", "-wal", "-shm"):
            beside(draft, suffix).unlink(missing_ok=True)
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            db.executescript(_SCHEMA)
        give_to_owner(draft, path.parent)
        draft.replace(path)
        sync(path.parent)


def take_rescued(path: Path) -> None:
    """The last step of a rescue, which can be done again after a power cut."""
    if (rescued := beside(path, RESCUED)).exists():
        drop_log(path)
        rescued.replace(path)
        sync(path.parent)


def drop_log(path: Path) -> None:
    """A log must never meet a file that is not its own."""
    for suffix in ("-wal", "-shm"):
        beside(path, suffix).unlink(missing_ok=True)
    sync(path.parent)


def sync(path: Path) -> None:
    """Wait until this file, or this directory's list of files, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def connect(path: Path, writable: bool) -> sqlite3.Connection:
    has_log = beside(path, "-wal").exists()
    with ExitStack() as looking:
        if has_log or not writable:
            # Only looking: closing a writable connection would fold the log into the file.
            frozen = not has_log and not os.access(path.parent, os.W_OK)
            db = _open(path, "immutable=1" if frozen else "mode=ro")
            looking.callback(db.close)
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise TooNew(path, version)
            if not writable:
                looking.pop_all()
                return db
        db = _open(path, "mode=rw")
    try:
        # The default for WAL lets a power cut take back the last commits.
        db.execute("PRAGMA synchronous = FULL")
        # A short log is quick to check after a power cut.
        db.execute("PRAGMA wal_autocheckpoint = 256")
    except BaseException:
        db.close()
        raise
    return db


def _open(path: Path, how: str) -> sqlite3.Connection:
    with _opening:
        file = identity(path)
        if file not in _open_here.values():
            _inspect(path)
        db = sqlite3.connect(
            f"{path.absolute().as_uri()}?{how}",
            uri=True,
            isolation_level=None,
            check_same_thread=False,
            timeout=1,
            factory=_Connection,
        )
        _open_here[db] = file
    try:
        db.execute("PRAGMA cache_size = 64")
        db.execute("PRAGMA cell_size_check = ON")
    except BaseException:
        db.close()
        raise
    return db


def _inspect(path: Path) -> None:
    """Read the files ourselves, since SQLite may write as soon as it opens one."""
    with path.open("rb") as file:
        header = file.read(100)
    if len(header) < 100 or not header.startswith(_HEADS[0][:16]):
        raise Damaged("it is not an SQLite file")
    version = int.from_bytes(header[60:64])
    if FORMAT < version < _NO_FORMAT:
        raise TooNew(path, version)
    ours = version == FORMAT and int.from_bytes(header[68:72]) == _APPLICATION
    if not ours or not header.startswith(_HEADS):
        raise Damaged("it is not a popdome store")
    if path.stat().st_size % PAGE:
        raise Damaged("it has been cut short")
    if has_lost_commits(beside(path, "-wal"), beside(path, "-shm"), PAGE):
        raise Damaged("its log has lost a write")

"""The store as the daemon and the commands need it: opened with care, and mended when it breaks."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from firmware_host.errors import PopdomeError, reason
from firmware_host.store import schema
from firmware_host.store.store import Record, Store
from firmware_host.table.game import Game

Result = TypeVar("Result")
DISK_ERRORS = (OSError, sqlite3.Error, schema.Damaged, UnicodeError)


class Saved(NamedTuple):
    """What a daemon finds when it starts."""

    game: Game | None
    game_id: int | None
    tallies: Counter[str]


class Archive:
    """Use it from one thread at a time. `warn` is called on that thread."""

    def __init__(self, directory: Path, warn: Callable[[str], None]) -> None:
        self._directory = directory
        self._warn = warn
        self._store: Store | None = None

    def load(self) -> Saved:
        try:
            return self._mending(_saved)
        except DISK_ERRORS as error:
            self._warn(f"Cannot open {self._directory / schema.FILE}: {reason(error)}.")
        with suppress(*DISK_ERRORS), Store(self._directory, writable=False) as store:
            return _saved(store)
        return Saved(None, None, Counter())

    def save(self, games: Sequence[tuple[Record, int | None]]) -> list[int]:
        """Store all of these or none, and return their ids."""

        def write(store: Store) -> list[int]:
            with store.transaction():
                return [store.save(record, game_id) for record, game_id in games]

        return self._mending(write)

    def close(self) -> None:
        store, self._store = self._store, None
        if store:
            with suppress(sqlite3.Error):
                store.close()

    def _mending(self, work: Callable[[Store], Result]) -> Result:
        try:
            return self._attempt(work)
        except DISK_ERRORS as error:
            if not schema.is_damage(error):
                raise
            from firmware_host.store.rescue import rescue

            aside, saved = rescue(self._directory)
            self._warn(
                f"The store was damaged ({reason(error)}). It is kept in {aside}; "
                f"games rescued: {saved}."
            )
        return self._attempt(work)

    def _attempt(self, work: Callable[[Store], Result]) -> Result:
        try:
            self._store = self._store or Store(self._directory)
            return work(self._store)
        except BaseException:
            self.close()  # a connection that was opened read-only stays so
            raise


def _saved(store: Store) -> Saved:
    game_id = store.latest_id()
    return Saved(None if game_id is None else store.game(game_id), game_id, store.tallies())


@contextmanager
def opened(directory: Path, writable: bool = False) -> Iterator[Store | None]:
    """The store for a command or the page, or None if nothing has been saved there."""
    path = directory / schema.FILE
    try:
        if not writable and not path.exists():
            yield None
            return
        with Store(directory, writable) as store:
            yield store
    except BrokenPipeError:
        raise
    except DISK_ERRORS as error:
        fix = "Check the disk, and try again with sudo."
        if schema.is_damage(error):
            fix = "It is damaged. The table rescues it when it next needs the damaged part."
        raise PopdomeError(f"cannot use {path}: {reason(error)}.\n{fix}") from None

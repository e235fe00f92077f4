"""Reading and writing games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from firmware_host.errors import InputError
from firmware_host.rules import Colour, Pop
from firmware_host.rules.pop import R2
from firmware_host.store import schema
from firmware_host.table.entry import AGAIN, SENSED, TOLD, Entry
from firmware_host.table.game import Game
from firmware_host.table.journal import parse_game, parse_setup, setup_lines
from firmware_host.table.setup import Setup


class Record(NamedTuple):
    """A game as it stood at one moment, safe to hand to another thread."""

    setup: Setup
    entries: Sequence[Entry]
    ranking: Sequence[Colour] | None

    @classmethod
    def of(cls, game: Game) -> "Record":
        return cls(game.setup, game.entries[:], game.ranking)


class Summary(NamedTuple):
    id: int
    setup: Setup
    ranking: list[Colour] | None
    pops: int


class Store:
    def __init__(self, directory: Path, writable: bool = True) -> None:
        self.path = directory / schema.FILE
        if writable and (
            not self.path.exists() or schema.beside(self.path, schema.RESCUED).exists()
        ):
            schema.prepare(self.path)
        self._db = schema.connect(self.path, writable)
        self._files = self._identities()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def _identities(self) -> list[tuple[int, int] | None]:
        files = self.path, schema.beside(self.path, "-wal")
        return [schema.identity(file) if file.exists() else None for file in files]

    def left_behind(self) -> bool:
        """Has somebody deleted or replaced the files? What is written to them now would be lost."""
        (file, log), (was_file, was_log) = self._identities(), self._files
        if file != was_file and log and log == was_log:
            schema.drop_log(self.path)
        return (file, log) != (was_file, was_log)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.execute("COMMIT")
        finally:
            if self._db.in_transaction:
                self._db.execute("ROLLBACK")

    def save(self, record: Record, game_id: int | None = None, imported: bool = False) -> int:
        """Within a transaction: add whatever of this game is not stored yet. Returns its id."""
        db = self._db
        ranking = record.ranking and ",".join(map(str, record.ranking))
        heading = "\n".join(setup_lines(record.setup))
        row = db.execute("SELECT setup, ranking FROM games WHERE id = ?", (game_id,)).fetchone()
        stored, line = db.execute(
            "SELECT number, line FROM entries WHERE game = ? ORDER BY number DESC LIMIT 1",
            (game_id,),
        ).fetchone() or (0, None)
        ours = str(record.entries[stored - 1]) if 0 < stored <= len(record.entries) else None
        if row and (line != ours or (row[0] != heading and not _means(row[0], record.setup))):
            # In a store that was rescued or put back from a backup, that number is another game's.
            row, game_id, stored = None, None, 0
        if row is None:
            values = game_id, heading, ranking, imported
            game_id = db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", values).lastrowid
        elif row[1] != ranking:
            # An imported game that is finished here is the one that this table played last.
            query = "UPDATE games SET ranking = ?, imported = ? WHERE id = ?"
            db.execute(query, (ranking, imported, game_id))
        assert game_id is not None
        new = record.entries[stored:]
        db.executemany(
            "INSERT INTO entries VALUES (?, ?, ?)",
            ((game_id, number, str(entry)) for number, entry in enumerate(new, stored + 1)),
        )
        if not imported:  # those dice fell at another table
            db.executemany(
                "INSERT INTO tallies VALUES (?, ?) "
                "ON CONFLICT DO UPDATE SET count = count + excluded.count",
                Counter(_tallied(new)).items(),
            )
        return game_id

    def latest_id(self) -> int | None:
        """The game that the table last played, or an unfinished one imported since."""
        row = self._db.execute(
            "SELECT id FROM games WHERE NOT imported OR ranking IS NULL ORDER BY id DESC LIMIT 1"
        ).fetchone()
        return int(row[0]) if row else None

    def game(self, game_id: int) -> Game:
        row = self._db.execute("SELECT setup FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            raise InputError(f"there is no game {game_id}: popdome history lists them")
        rows = self._db.execute(
            "SELECT number, line FROM entries WHERE game = ? ORDER BY number", (game_id,)
        ).fetchall()
        if [number for number, _ in rows] != list(range(1, len(rows) + 1)):
            raise schema.Damaged(f"game {game_id} has a gap")
        with _readable(game_id) as source:
            lines = [*str(row[0]).split("\n"), *(str(line) for _, line in rows)]
            return parse_game(((source, line.strip() or "?") for line in lines), source)

    def ids(self) -> set[int]:
        return {game_id for (game_id,) in self._db.execute("SELECT id FROM games")}

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM games").fetchone()[0])

    def summaries(self, most: int) -> list[Summary]:
        """The newest games, newest first."""
        rows = self._db.execute(
            "SELECT id, setup, ranking, "
            "(SELECT count(*) FROM entries WHERE game = id AND line LIKE 'pop %') "
            "FROM games ORDER BY id DESC LIMIT ?",
            (most,),
        )
        summaries = []
        for game_id, setup, ranking, pops in rows:
            with _readable(game_id) as source:
                colours = ranking and [Colour.parse(word) for word in str(ranking).split(",")]
                summaries.append(Summary(game_id, read_setup(setup, source), colours or None, pops))
        return summaries

    def tallies(self) -> Counter[str]:
        """How often each face and stance has come up: `electronic 4`, `real 4`, `r2d2 standing`."""
        rows = self._db.execute("SELECT name, CAST(count AS INTEGER) FROM tallies")
        return Counter({name: max(0, count or 0) for name, count in rows})


def read_setup(text: object, source: str) -> Setup:
    return parse_setup(((source, line.strip() or "?") for line in str(text).split("\n")), source)


def _means(heading: object, setup: Setup) -> bool:
    with _readable(0) as source:
        return read_setup(heading, source) == setup


@contextmanager
def _readable(game_id: int) -> Iterator[str]:
    try:
        yield f"game {game_id}"
    except InputError as error:
        raise schema.Damaged(str(error)) from None


def _tallied(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.kind in ("rolloff", "pop") and AGAIN not in entry.tags:
            pop = Pop.parse(entry.value)
            yield f"{'real' if TOLD in entry.tags else 'electronic'} {pop.number}"
            if SENSED in entry.tags:
                yield f"r2d2 {'standing' if pop.symbol == R2 else 'fallen'}"

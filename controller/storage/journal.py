"""The journal: every game's opening and entries, and the latest checkpoint, in one SQLite file.

Each write is one transaction, synced before it returns. Two versions apply: `FORMAT` covers the
tables and the JSON of openings and entries, and the checkpoint states its own. The checkpoint's
table is called `desk`.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Self

from msgspec import DecodeError, json

from controller.referee.slots import GUIDE_HOME
from controller.rules.errors import BadInput
from controller.storage import versioned
from controller.storage.versioned import Document, Format
from controller.table.journal_types import (
    Entry,
    GameOpening,
    GameRecord,
    JournalError,
    JournalWrite,
)
from controller.table.session import CHECKPOINT_FORMAT

FILE_NAME = "journal.sqlite3"
FORMAT = Format[sqlite3.Connection](2, {1: versioned.unchanged})
"""SQLite's `user_version`. All migrations share one transaction, so none may commit or call
`executescript`, which commits.

Format 2 adds verbs, and the rules' revision to an opening. An opening without one has the first.
"""


def _name_unplaced_slots(checkpoint: Document) -> Document:
    """Format 1 had null for a slot that was accepted at no place, whatever the cause."""
    match = checkpoint.get("bookmark") or {}
    for slot in match.get("notes", {}).get("beliefs", {}).get("slots", ()):
        slot[3] = slot[3] or GUIDE_HOME
    return checkpoint


CHECKPOINT = Format[Document](CHECKPOINT_FORMAT, {1: _name_unplaced_slots})
"""A checkpoint is migrated as it is read. The table's next write stores the new version."""

# `games` repeats a little of each opening and ending, so that a listing decodes neither.
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY, game TEXT NOT NULL, names BLOB NOT NULL,
    began REAL NOT NULL, ended REAL, winner TEXT, opening BLOB NOT NULL
);
CREATE TABLE entries (
    game INTEGER NOT NULL, number INTEGER NOT NULL, time REAL NOT NULL, entry BLOB NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE desk (only INTEGER PRIMARY KEY CHECK (only = 1), desk BLOB NOT NULL);
PRAGMA user_version = {FORMAT.current};
COMMIT;
"""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_ENTRY = json.Decoder(Entry)

Clock = Callable[[], float]


class DamagedJournal(JournalError):
    """The file is not a sound journal."""


class SqliteJournal:
    """The table's `Journal`. `set_aside` is where a damaged file was moved to make room for it."""

    def __init__(self, database: sqlite3.Connection, name: str, clock: Clock = time.time) -> None:
        self._database = database
        self._name = name
        self._clock = clock
        self.set_aside: Path | None = None

    @classmethod
    def in_memory(cls, clock: Clock = time.time) -> Self:
        journal = cls(sqlite3.connect(":memory:"), "in memory", clock)
        journal._database.executescript(_SCHEMA)
        return journal

    @classmethod
    def open(cls, folder: Path, clock: Clock = time.time, *, durable: bool = True) -> Self:
        """The journal in `folder`, begun if there is none or it is damaged."""
        path = folder / FILE_NAME
        try:
            return cls._open(path, clock, durable)
        except DamagedJournal:
            moved = _set_aside(path)
        journal = cls._open(path, clock, durable)
        journal.set_aside = moved
        return journal

    @classmethod
    def _open(cls, path: Path, clock: Clock, durable: bool) -> Self:
        with _as_journal_error(str(path)):
            journal = cls(sqlite3.connect(path), str(path), clock)
        try:
            journal._prepare(durable)
        except JournalError:
            journal.close()
            raise
        return journal

    def _prepare(self, durable: bool) -> None:
        is_new = not self._read("SELECT 1 FROM sqlite_schema")
        version = FORMAT.current if is_new else self._version()
        with _as_journal_error(self._name):
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            if is_new:
                self._database.executescript(_SCHEMA)
        if version != FORMAT.current:
            self._migrate(version)
        # Only what a restart needs is checked, so that old games do not slow it.
        # SQLite has no checksums, so some damage shows only as a checkpoint that is not JSON.
        with _as_journal_error(self._name):
            json.decode(self.stored_checkpoint() or b"{}")
        if last := self.last_game():
            self.opening(last)
            self.entries(last)

    @classmethod
    def read_only(cls, folder: Path) -> Self:
        """For looking at a journal, also while the daemon writes to it."""
        path = folder / FILE_NAME
        if not path.is_file():
            raise BadInput(f"There is no journal in {folder}. Name the folder with --data-dir.")
        try:
            try:
                return cls._read_only(path, "mode=ro")
            except JournalError:
                # SQLite creates an index file even to read, which fails on a full disk. A journal
                # that was closed cleanly has no write-ahead log, and can be read without an index.
                log = path.with_name(f"{path.name}-wal")
                if log.exists() and log.stat().st_size:
                    raise
                return cls._read_only(path, "immutable=1")
        except JournalError as error:
            raise BadInput(str(error)) from error

    @classmethod
    def _read_only(cls, path: Path, how: str) -> Self:
        with _as_journal_error(str(path)):
            database = sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)
        journal = cls(database, str(path))
        try:
            if (version := journal._version()) != FORMAT.current:
                journal._migrate_a_copy(version)
        except JournalError:
            journal.close()
            raise
        return journal

    def _version(self) -> int:
        [(stated,)] = self._read("PRAGMA user_version")
        try:
            return FORMAT.check(stated, f"The journal {self._name}")
        except versioned.NewerFormat as error:
            raise JournalError(str(error)) from error
        except versioned.UnknownFormat as error:
            raise DamagedJournal(f"{self._name} is not a Hauntable journal.") from error

    def _migrate(self, version: int) -> None:
        """In one transaction, so that a failure or a power cut leaves the old version whole."""
        try:
            with _as_journal_error(self._name), self._database as database:
                database.execute("BEGIN IMMEDIATE")
                FORMAT.migrate(database, version, f"The journal {self._name}")
                database.execute(f"PRAGMA user_version = {FORMAT.current}")
        except versioned.DamagedFile as error:
            raise DamagedJournal(str(error)) from error

    def _migrate_a_copy(self, version: int) -> None:
        """Switch to a migrated copy in memory, since a reader must not change the file."""
        with _as_journal_error(self._name), closing(self._database) as file:
            self._database = sqlite3.connect(":memory:")
            file.backup(self._database)
        self._migrate(version)
        self._read("PRAGMA query_only = ON")

    def for_another_thread(self) -> Self:
        """A second connection to the file, whose writes do not make this one's reads wait."""
        [(synchronous,)] = self._read("PRAGMA synchronous")
        with _as_journal_error(self._name):
            database = sqlite3.connect(self._name, check_same_thread=False)
            database.execute(f"PRAGMA synchronous = {synchronous}")
        return type(self)(database, self._name, self._clock)

    def write(self, batch: JournalWrite, *more: JournalWrite) -> None:
        """All the batches in one transaction, and so with one sync."""
        now = self._clock()
        with _as_journal_error(self._name), self._database:
            for each in (batch, *more):
                self._store(each, now)

    def _store(self, batch: JournalWrite, now: float) -> None:
        if opening := batch.opening:
            names, whole = json.encode(opening.names), json.encode(opening)
            self._database.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, NULL, NULL, ?)",
                (batch.game, opening.setup.game, names, now, whole),
            )
        for entry in batch.entries:
            self._append(batch.game, entry, now)
        self._database.execute("REPLACE INTO desk VALUES (1, ?)", (batch.checkpoint,))

    def _append(self, game: int, entry: Entry, now: float) -> None:
        self._database.execute(
            "INSERT INTO entries SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3"
            " FROM entries WHERE game = ?1",
            (game, now, json.encode(entry)),
        )
        if entry.kind in ("end", "undo"):
            ended = now if entry.kind == "end" else None
            winner = entry.seat if entry.kind == "end" and entry.verb == "won" else None
            self._database.execute(
                "UPDATE games SET ended = ?, winner = ? WHERE number = ?", (ended, winner, game)
            )

    def checkpoint(self) -> bytes | None:
        """The latest checkpoint, in the current format. Raises `JournalError`."""
        if (stored := self.stored_checkpoint()) is None:
            return None
        try:
            return versioned.migrate_json(stored, CHECKPOINT, "The journal's saved table")
        except versioned.DamagedFile as error:
            raise JournalError(
                f"The journal's saved table cannot be read ({error.cause}). Move the journal aside"
                " to start afresh."
            ) from error
        except versioned.UnknownFormat as error:
            raise JournalError(str(error)) from error

    def stored_checkpoint(self) -> bytes | None:
        """The latest checkpoint exactly as it was written, even if it cannot be used."""
        rows = self._read("SELECT desk FROM desk")
        return rows[0][0] if rows else None

    def last_game(self) -> int:
        return self._read("SELECT max(number) FROM games")[0][0] or 0

    def opening(self, game: int) -> GameOpening:
        rows = self._read("SELECT opening FROM games WHERE number = ?", game)
        if not rows:
            raise JournalError(f"The journal {self._name} has no game {game}.")
        with _as_journal_error(self._name):
            return json.decode(rows[0][0], type=GameOpening)

    def entries(self, game: int) -> list[Entry]:
        return [entry for _, entry in self.stamped(game)]

    def stamped(self, game: int) -> list[tuple[float, Entry]]:
        """A game's entries, each with the Unix time at which it was written."""
        rows = self._read("SELECT time, entry FROM entries WHERE game = ? ORDER BY number", game)
        with _as_journal_error(self._name):
            return [(when, _ENTRY.decode(entry)) for when, entry in rows]

    def games(self) -> list[GameRecord]:
        """Every game, the oldest first."""
        rows = self._read(
            "SELECT number, game, began, ended, winner, names FROM games ORDER BY number"
        )
        with _as_journal_error(self._name):
            return [
                GameRecord(number, game, began, ended, winner, json.decode(names))
                for number, game, began, ended, winner, names in rows
            ]

    @contextmanager
    def read_transaction(self) -> Iterator[None]:
        """All reads inside see the same state, even while a daemon is writing."""
        self._read("BEGIN")
        try:
            yield
        finally:
            self._database.rollback()

    def _read(self, query: str, *values: object) -> list[Any]:
        with _as_journal_error(self._name):
            return self._database.execute(query, values).fetchall()

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def _as_journal_error(name: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, DecodeError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or not isinstance(error, sqlite3.Error):
            raise DamagedJournal(f"The journal {name} is damaged: {error}.") from error
        raise JournalError(
            f"The journal {name} cannot be used: {error}. Check its disk's space and permissions."
        ) from error


def _set_aside(path: Path) -> Path:
    """Move a journal to a new folder beside it, from which `replay --data-dir` can try it."""
    folders = (path.with_name(f"damaged-{number}") for number in count(1))
    folder = next(each for each in folders if not each.exists())
    try:
        folder.mkdir()
        # Move the write-ahead log first. If a power cut left it behind, SQLite would apply it to
        # the new journal.
        for suffix in ("-wal", "-shm", ""):
            if (file := path.with_name(path.name + suffix)).exists():
                file.rename(folder / file.name)
    except OSError as error:
        raise JournalError(
            f"The journal {path} is damaged, and cannot be moved: {error.strerror}. Move it away."
        ) from error
    return folder

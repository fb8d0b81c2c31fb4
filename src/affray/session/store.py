"""Saved fights, in SQLite. A step is written before it is shown, and is never changed afterwards."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from platformdirs import user_data_path

from affray.errors import Malformed, StorageTrouble

FORMAT = 1
FIGHT, CAMPAIGN = "fight", "campaign"
_DELETED = "deleted"
FILE_NAME = "affray.sqlite3"
_APPLICATION_ID = int.from_bytes(b"Afry")

_SCHEMA = (
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY, title TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT NOT NULL,
        saved TEXT NOT NULL, status TEXT NOT NULL, finished INTEGER NOT NULL,
        head INTEGER NOT NULL, redo TEXT NOT NULL, version INTEGER NOT NULL,
        kind TEXT NOT NULL, uid TEXT NOT NULL)""",
    """CREATE TABLE steps (
        fight INTEGER NOT NULL REFERENCES fights, id INTEGER NOT NULL, parent INTEGER, before INTEGER,
        label TEXT NOT NULL, events BLOB NOT NULL, trail BLOB NOT NULL, moment BLOB NOT NULL,
        PRIMARY KEY (fight, id))""",
    """CREATE TABLE parts (
        fight INTEGER NOT NULL REFERENCES fights, digest TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (fight, digest))""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_BELONGINGS = ("steps", "parts")  # every table whose first column is a fight
_REMEDIES = {
    sqlite3.SQLITE_BUSY: " Close the other program that is using the file, and try again.",
    sqlite3.SQLITE_FULL: " Free some space, and try again.",
    sqlite3.SQLITE_IOERR: " The disk may be full or unplugged. See to that, and try again.",
    **dict.fromkeys((sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB), " The file is damaged: use another copy of it."),
}


class SavedFight(NamedTuple):
    id: int
    title: str
    rules: str
    seed: str
    saved: str
    status: str
    finished: bool
    head: int
    redo: str
    version: int
    kind: str
    uid: str  # the same on every machine that it is exported to


class StepRow(NamedTuple):
    id: int
    parent: int | None  # whose log this one goes on from
    before: int | None  # where undo leads; not the parent after a correction
    label: str
    events: bytes
    trail: bytes


def default_folder() -> Path:
    return user_data_path("affray", appauthor=False)


class Store:
    def __init__(self, folder: Path | None, called: str = "") -> None:
        """Without a folder, nothing outlives the program."""
        path = str(folder / FILE_NAME) if folder else ":memory:"
        self.place = called or path
        with self._guarded():
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
            self._check_format()
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
        with self.transaction():
            if not self._check_format():
                for statement in _SCHEMA:
                    self._db.execute(statement)

    def _check_format(self) -> int:
        ((version, application, tables),) = self._rows(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if tables and application != _APPLICATION_ID:
            raise StorageTrouble(f"{self.place} is not Affray's file. Choose another folder with --data.")
        if version > FORMAT:
            raise StorageTrouble(f"{self.place} was saved by a newer Affray. Upgrade to open it.")
        return int(version)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            remedy = _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
            raise StorageTrouble(
                f"The saved fights in {self.place} cannot be used: {error}. Nothing was changed.{remedy}"
            ) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other writers kept waiting."""
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(query, values).fetchall()

    def fights(self, kind: str = FIGHT) -> list[SavedFight]:
        """The latest first."""
        query = "SELECT * FROM fights WHERE kind = ? ORDER BY saved DESC, id DESC"
        return [SavedFight(*row) for row in self._rows(query, kind)]

    def fight(self, fight: int) -> SavedFight:
        for row in self._rows("SELECT * FROM fights WHERE id = ? AND kind != ?", fight, _DELETED):
            return SavedFight(*row)
        raise Malformed(f"There is no saved fight {fight}.")

    def create(self, title: str, rules: str, seed: int, kind: str) -> int:
        query = "INSERT INTO fights VALUES (NULL, ?, ?, ?, '', '', 0, 0, '', 0, ?, ?)"
        return self._db.execute(query, (title, rules, str(seed), kind, uuid4().hex)).lastrowid or 0

    def rename(self, fight: int, title: str) -> None:
        self._rows("UPDATE fights SET title = ?, version = version + 1 WHERE id = ?", title, fight)

    def delete(self, fight: int) -> None:
        """Its number stays taken, so that a window left open on it never comes upon another fight."""
        with self.transaction():
            for table in _BELONGINGS:
                self._rows(f"DELETE FROM {table} WHERE fight = ?", fight)
            self._rows("UPDATE fights SET kind = ?, title = '', status = '' WHERE id = ?", _DELETED, fight)

    def copy_from(self, source: "Store", fight: int, title: str | None = None) -> int:
        """Copy a fight whole from another store, and return its number here."""
        with source.transaction(), self.transaction():
            saved = source.fight(fight)
            copy = self._insert("fights", (None, title or saved.title, *saved[2:]))
            for table in _BELONGINGS:
                for _, *row in source._rows(f"SELECT * FROM {table} WHERE fight = ?", fight):
                    self._insert(table, (copy, *row))
        return copy

    def _insert(self, table: str, row: tuple[object, ...]) -> int:
        return self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row).lastrowid or 0

    def move_head(self, fight: int, head: int, redo: str, status: str, finished: bool) -> None:
        self._db.execute(
            "UPDATE fights SET head = ?, redo = ?, status = ?, finished = ?, saved = ?, version = version + 1"
            " WHERE id = ?",
            (head, redo, status, finished, datetime.now(UTC).isoformat(timespec="microseconds"), fight),
        )

    def add_step(self, fight: int, step: StepRow, moment: bytes, parts: Mapping[str, bytes]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?, ?)", [(fight, *part) for part in parts.items()])
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (fight, *step, moment))

    def steps(self, fight: int, start: int) -> list[StepRow]:
        query = "SELECT id, parent, before, label, events, trail FROM steps WHERE fight = ? AND id >= ? ORDER BY id"
        return [StepRow(*row) for row in self._rows(query, fight, start)]

    def moment(self, fight: int, step: int) -> bytes:
        return bytes(self._rows("SELECT moment FROM steps WHERE fight = ? AND id = ?", fight, step)[0][0])

    def part(self, fight: int, digest: str) -> bytes:
        return bytes(self._rows("SELECT data FROM parts WHERE fight = ? AND digest = ?", fight, digest)[0][0])

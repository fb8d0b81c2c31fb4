"""Saved fights, in SQLite. A step is written before it is shown, and is never changed afterwards."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from msgspec import json
from platformdirs import user_data_path

from affray.errors import NotFound, StorageTrouble
from affray.session.storage import backups
from affray.session.storage.migrations import MIGRATIONS

FORMAT = 2
FIGHT, CAMPAIGN = "fight", "campaign"
_DELETED = "deleted"
_HOUSE_RULES = "house rules"  # among a fight's belongings: their name
FILE_NAME = "affray.sqlite3"
_APPLICATION_ID = int.from_bytes(b"Afry")

_SCHEMA = (
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY, title TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT NOT NULL,
        saved TEXT NOT NULL, status TEXT NOT NULL, finished INTEGER NOT NULL,
        head INTEGER NOT NULL, redo TEXT NOT NULL, version INTEGER NOT NULL,
        kind TEXT NOT NULL, uid TEXT NOT NULL,
        campaign INTEGER NOT NULL DEFAULT 0, mustered INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE steps (
        fight INTEGER NOT NULL REFERENCES fights, id INTEGER NOT NULL, parent INTEGER, before INTEGER,
        label TEXT NOT NULL, events BLOB NOT NULL, trail BLOB NOT NULL, moment BLOB NOT NULL,
        PRIMARY KEY (fight, id))""",
    """CREATE TABLE parts (
        fight INTEGER NOT NULL REFERENCES fights, digest TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (fight, digest))""",
    """CREATE TABLE belongings (
        fight INTEGER NOT NULL REFERENCES fights, kind TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (fight, kind, name))""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_BELONGINGS = ("steps", "parts", "belongings")  # every table whose first column is a fight
_REMEDIES = {
    sqlite3.SQLITE_BUSY: " Close the other program that is using the file, and try again.",
    sqlite3.SQLITE_FULL: " Free some space, and try again.",
    sqlite3.SQLITE_IOERR: " The disk may be full or unplugged. See to that, and try again.",
}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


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
    uid: str  # a fight's is the same on every machine that it is exported to
    campaign: int  # whose fight it is, or 0
    mustered: int  # the step that the campaign's roster was at when it began, or 0 if that is not known


class StepRow(NamedTuple):
    id: int
    parent: int | None  # whose log this one goes on from
    before: int | None  # where undo leads; not the parent after a correction
    label: str
    events: bytes
    trail: bytes  # the answers and rulings entered


def default_folder() -> Path:
    return user_data_path("affray", appauthor=False)


def recovery_advice(place: str) -> str:
    """What to tell someone whose file is damaged."""
    file = Path(place)
    for made, path in backups.automatic(file) if file.name == FILE_NAME else ():
        return (
            f"To go back to the automatic backup of {made.astimezone():%d %b %Y, %H:%M}, stop Affray,"
            f" move {FILE_NAME} somewhere safe, and copy {path} into its place under that name."
        )
    return "Use another copy of it."


@contextmanager
def guarded(place: str) -> Iterator[None]:
    """Put a failure of the file at `place` into words, with its remedy."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        remedy = f" The file is damaged. {recovery_advice(place)}" if code in _DAMAGE else _REMEDIES.get(code, "")
        raise StorageTrouble(
            f"The saved fights in {place} cannot be used: {error}. Nothing was changed.{remedy}"
        ) from None


class Store:
    def __init__(self, folder: Path | None, called: str = "") -> None:
        """Without a folder, nothing outlives the program."""
        path = str(folder / FILE_NAME) if folder else ":memory:"
        self.place = called or path
        with self._guarded():
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except BaseException:
            self.close()  # Windows cannot remove or replace a file that is open
            raise

    def _prepare(self) -> None:
        self._check_format()
        # With no write-ahead log, every finished step is in the one file, however the program stops.
        self._rows("PRAGMA journal_mode = DELETE")
        self._rows("PRAGMA synchronous = EXTRA")
        self._rows("PRAGMA cache_spill = OFF")  # so the file is written, and readers wait, only during a commit
        with self.transaction():
            if not (version := self._check_format()):
                for statement in _SCHEMA:
                    self._db.execute(statement)
            elif version < FORMAT:
                for older in range(version, FORMAT):
                    MIGRATIONS[older](self._db)
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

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

    def _guarded(self) -> AbstractContextManager[None]:
        return guarded(self.place)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other writers kept waiting. One inside another is a part of it."""
        if self._db.in_transaction:
            yield
            return
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is written inside is taken back."""
        self._rows("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    def is_sound(self) -> bool:
        """Whether SQLite finds every page, row and index in order."""
        return self._rows("PRAGMA integrity_check(1)") == [("ok",)]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            try:
                return self._db.execute(query, values).fetchall()
            except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
                raise StorageTrouble(f"{self.place} is damaged. {recovery_advice(self.place)}") from None

    def fights(self, kind: str = FIGHT) -> list[SavedFight]:
        """The latest first."""
        query = "SELECT * FROM fights WHERE kind = ? ORDER BY saved DESC, id DESC"
        return [SavedFight(*row) for row in self._rows(query, kind)]

    def listing(self, kind: str = FIGHT) -> list[SavedFight]:
        """The same, to be shown: `rules` is the name of any house rules, in place of their rule set's."""
        rows = self._rows("SELECT fight, data FROM belongings WHERE kind = ?", _HOUSE_RULES)
        names = {fight: str(json.decode(data)) for fight, data in rows}
        return [saved._replace(rules=names.get(saved.id) or saved.rules) for saved in self.fights(kind)]

    def fight(self, fight: int) -> SavedFight:
        for row in self._rows("SELECT * FROM fights WHERE id = ? AND kind != ?", fight, _DELETED):
            return SavedFight(*row)
        raise NotFound(f"There is no saved fight {fight}.")

    def create(self, title: str, rules: str, seed: int, kind: str) -> int:
        query = "INSERT INTO fights VALUES (NULL, ?, ?, ?, '', '', 0, 0, '', 0, ?, ?, 0, 0)"
        return self._db.execute(query, (title, rules, str(seed), kind, uuid4().hex)).lastrowid or 0

    def rename(self, fight: int, title: str) -> None:
        self._rows("UPDATE fights SET title = ?, version = version + 1 WHERE id = ?", title, fight)

    def set_title(self, fight: int, title: str) -> None:
        """As a part of a step."""
        self._rows("UPDATE fights SET title = ? WHERE id = ?", title, fight)

    def set_rules(self, fight: int, rules: str, title: str) -> None:
        self._rows("UPDATE fights SET rules = ?, version = version + 1 WHERE id = ?", rules, fight)
        self.name_rules(fight, title)

    def name_rules(self, fight: int, title: str) -> None:
        self.keep(fight, _HOUSE_RULES, title)

    def assign(self, fight: int, campaign: int, mustered: int = 0) -> None:
        self._rows("UPDATE fights SET campaign = ?, mustered = ? WHERE id = ?", campaign, mustered, fight)

    def belongings(self, fight: int, kind: str) -> dict[str, Any]:
        """What a fight or campaign owns besides its steps, by name. It is exported and deleted with them."""
        rows = self._rows("SELECT name, data FROM belongings WHERE fight = ? AND kind = ? ORDER BY name", fight, kind)
        return {name: json.decode(data) for name, data in rows}

    def keep(self, fight: int, kind: str, value: object, name: str = "") -> None:
        self._rows("INSERT OR REPLACE INTO belongings VALUES (?, ?, ?, ?)", fight, kind, name, json.encode(value))

    def delete(self, fight: int) -> None:
        """Its number stays taken, so that a window left open on it never comes upon another fight."""
        with self.transaction():
            for table in _BELONGINGS:
                self._rows(f"DELETE FROM {table} WHERE fight = ?", fight)
            self._rows("UPDATE fights SET kind = ?, title = '', status = '' WHERE id = ?", _DELETED, fight)
            self._rows("UPDATE fights SET campaign = 0, mustered = 0 WHERE ? IN (id, campaign)", fight)

    def copy_from(self, source: "Store", fight: int, title: str | None = None) -> int:
        """Copy a fight whole from another store, as no campaign's, and return its number here."""
        with source.transaction(), self.transaction():
            saved = source.fight(fight)
            uid = uuid4().hex if saved.kind == CAMPAIGN else saved.uid
            fresh = saved._replace(title=title or saved.title, uid=uid, campaign=0, mustered=0)
            copy = self._insert("fights", (None, *fresh[1:]))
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

    def parts(self, fight: int) -> dict[str, bytes]:
        return dict(self._rows("SELECT digest, data FROM parts WHERE fight = ?", fight))

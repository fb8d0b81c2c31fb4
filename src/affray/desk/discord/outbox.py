"""Each campaign's webhook, how far its fights have been told, and the lines that wait to be sent.

They have a file of their own, which no export or backup holds. Any number of programs may share it.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from affray.desk.discord.webhook import LONGEST_MESSAGE, SECONDS_TO_ANSWER, Answer
from affray.errors import StorageTrouble

FILE_NAME = "discord.sqlite3"
_LONGEST_BACKOFF = 300  # seconds
_SCHEMA = """
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS webhooks (
        campaign TEXT PRIMARY KEY, address TEXT NOT NULL, trouble TEXT NOT NULL DEFAULT '',
        not_before REAL NOT NULL DEFAULT 0, failures INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE IF NOT EXISTS told (
        campaign TEXT REFERENCES webhooks ON DELETE CASCADE, fight INTEGER, step INTEGER NOT NULL,
        PRIMARY KEY (campaign, fight));
    CREATE TABLE IF NOT EXISTS lines (
        id INTEGER PRIMARY KEY AUTOINCREMENT, campaign TEXT REFERENCES webhooks ON DELETE CASCADE, text TEXT NOT NULL);
"""


class Status(NamedTuple):
    connected: bool = False
    waiting: int = 0  # lines
    trouble: str = ""


class Message(NamedTuple):
    campaign: str
    address: str
    text: str
    last_line: int


class Outbox:
    """A campaign is known here by its `uid`, which a restored export does not share."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE_NAME

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self._file.exists():
                self._file.touch(0o600)
            with closing(sqlite3.connect(self._file, timeout=5, isolation_level=None)) as db, db:
                db.executescript(f"{_SCHEMA} BEGIN IMMEDIATE")
                yield db
        except (sqlite3.Error, OSError) as error:
            remedy = "If this goes on, delete that file and connect the webhook again."
            raise StorageTrouble(f"{self._file} cannot be used: {error}. {remedy}") from None

    def connect(self, campaign: str, address: str, told: dict[int, int], greeting: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM webhooks WHERE campaign = ?", [campaign])
            db.execute("INSERT INTO webhooks (campaign, address) VALUES (?, ?)", [campaign, address])
            db.executemany("INSERT INTO told VALUES (?, ?, ?)", [(campaign, *each) for each in told.items()])
            db.execute("INSERT INTO lines VALUES (NULL, ?, ?)", [campaign, greeting])

    def disconnect(self, campaign: str) -> None:
        if self._file.exists():
            with self._transaction() as db:
                db.execute("DELETE FROM webhooks WHERE campaign = ?", [campaign])

    def status(self, campaign: str) -> Status:
        if not self._file.exists():
            return Status()
        with self._transaction() as db:
            query = """SELECT address != '', (SELECT count(*) FROM lines WHERE campaign = :of), trouble
                FROM webhooks WHERE campaign = :of"""
            row = db.execute(query, {"of": campaign}).fetchone()
        return Status(bool(row[0]), *row[1:]) if row else Status()

    def told(self) -> dict[str, dict[int, int]]:
        """For each connected campaign, the step up to which each of its fights has been told."""
        if not self._file.exists():
            return {}
        with self._transaction() as db:
            return {
                campaign: dict(db.execute("SELECT fight, step FROM told WHERE campaign = ?", [campaign]))
                for (campaign,) in db.execute("SELECT campaign FROM webhooks WHERE address != ''").fetchall()
            }

    def add(self, campaign: str, fight: int, since: int | None, step: int, lines: Sequence[str]) -> None:
        """The lines that take a fight from one step to another, unless another program has got there first."""
        with self._transaction() as db:
            query = """SELECT (SELECT step FROM told WHERE campaign = :of AND fight = :fight)
                FROM webhooks WHERE campaign = :of AND address != ''"""
            if db.execute(query, {"of": campaign, "fight": fight}).fetchone() == (since,):
                db.execute("INSERT OR REPLACE INTO told VALUES (?, ?, ?)", [campaign, fight, step])
                db.executemany("INSERT INTO lines VALUES (NULL, ?, ?)", [(campaign, line) for line in lines])

    def take(self, campaign: str, now: float) -> Message | None:
        """As many lines as fit one message, if one is due. No other program gets any until it is `settled`."""
        with self._transaction() as db:
            query = """SELECT address, id, text FROM lines JOIN webhooks USING (campaign)
                WHERE campaign = ? AND not_before <= ? ORDER BY id"""
            message = None
            for address, number, line in db.execute(query, [campaign, now]).fetchmany(LONGEST_MESSAGE):
                text = f"{message.text}\n{line}" if message else line
                if message and len(text.encode("utf-16-le")) > 2 * LONGEST_MESSAGE:
                    break
                message = Message(campaign, address, text, number)
            if message:
                until = now + 3 * SECONDS_TO_ANSWER
                db.execute("UPDATE webhooks SET not_before = ? WHERE campaign = ?", [until, campaign])
        return message

    def settle(self, message: Message, answer: Answer, now: float) -> None:
        with self._transaction() as db:
            query = "SELECT failures FROM webhooks WHERE campaign = ? AND address = ?"
            if not (row := db.execute(query, message[:2]).fetchone()):
                return
            again = answer.verdict == "failed" or (answer.verdict == "limited" and not answer.wait)
            failures = row[0] + 1 if again else 0
            wait = min(2**failures, _LONGEST_BACKOFF) if again else answer.wait
            # Discord bars an address that goes on using a dead webhook.
            address = "" if answer.verdict == "gone" else message.address
            db.execute(
                "UPDATE webhooks SET address = ?, trouble = ?, not_before = ?, failures = ? WHERE campaign = ?",
                [address, answer.trouble, now + wait, failures, message.campaign],
            )
            if answer.verdict in ("sent", "refused", "gone"):
                query = "DELETE FROM lines WHERE campaign = ? AND (id <= ? OR ?)"
                db.execute(query, [message.campaign, message.last_line, not address])

"""How a file of each older format becomes one of the next. Each step is SQL and plain JSON, so it never changes."""

import sqlite3
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from msgspec import DecodeError, json

# The digests of each game's bundled gear, as format 1 saved it.
_BUNDLED_GEAR = (
    "0ed99be38f2026dee4c9654d",
    "eba63f5b36d7bb7371fac5c3",
    "c5ea1970c6179d56a929dc66",
    "39f41327f50493710c00efb4",
)


def _give_campaigns_their_own(db: sqlite3.Connection) -> None:
    """Format 1 kept a campaign's rules and the list of its fights in the `shelf` table, by uid, which copies shared."""
    db.execute("ALTER TABLE fights ADD campaign INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE fights ADD mustered INTEGER NOT NULL DEFAULT 0")
    db.execute(
        """CREATE TABLE belongings (
        fight INTEGER NOT NULL REFERENCES fights, kind TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (fight, kind, name))"""
    )
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}  # an export has no `shelf`
    rules, owners, mustered = (
        _taken(db, kind) if "shelf" in tables else {} for kind in ("campaign rules", "fought by", "mustered")
    )
    originals: dict[str, int] = {}
    for number, uid in db.execute("SELECT id, uid FROM fights WHERE kind = 'campaign' ORDER BY id").fetchall():
        if originals.setdefault(uid, number) != number:
            db.execute("UPDATE fights SET uid = ? WHERE id = ?", (uuid4().hex, number))
        _keep_rules(db, number, rules.get(uid))
    for uid, owner in owners.items():
        campaign, step = mustered.get(uid, (owner, 0))
        db.execute(
            "UPDATE fights SET campaign = ?, mustered = ? WHERE id ="
            " (SELECT id FROM fights WHERE uid = ? AND kind = 'fight' ORDER BY saved DESC, id LIMIT 1)",
            (originals.get(owner, 0), step if campaign == owner else 0, uid),
        )
    _name_house_rules(db)
    if "setups" in tables:
        _number_entries(db)
        _make_an_encounter(db)


def _taken(db: sqlite3.Connection, kind: str) -> dict[str, Any]:
    rows = db.execute("SELECT name, data FROM shelf WHERE kind = ?", (kind,)).fetchall()
    db.execute("DELETE FROM shelf WHERE kind = ?", (kind,))
    return {name: value for name, data in rows if (value := _decoded(data))}


def _decoded(data: bytes) -> Any:
    """One damaged record must not shut the referee out of all the others."""
    try:
        return json.decode(data)
    except DecodeError:
        return None


def _keep_rules(db: sqlite3.Connection, campaign: int, written: dict[str, Any] | None) -> None:
    def keep(kind: str, value: object) -> None:
        db.execute("INSERT INTO belongings VALUES (?, ?, '', ?)", (campaign, kind, json.encode(value)))

    if written:
        written["scenario"].get("options", {}).pop("darkness", None)  # it was the last fight's
        keep("rules", {"rulebook": written["rulebook"], "scenario": written["scenario"]})
    spelled_out = written and (written["rulebook"]["text"] or written["scenario"].keys() - {"options"})
    bundled = "SELECT 1 FROM parts WHERE fight = ? AND digest IN (?, ?, ?, ?)"
    if not spelled_out and not db.execute(bundled, (campaign, *_BUNDLED_GEAR)).fetchall():
        keep("unwritten gear", True)


def _name_house_rules(db: sqlite3.Connection) -> None:
    """For the lists, which open no fight. A campaign's written rules are later than those saved in its roster."""
    saved = """SELECT fight, data FROM parts WHERE CAST(substr(data, 1, 25) AS TEXT) = '{"$":"session.SavedRules"'"""
    names = {fight: (_decoded(data) or {}).get("title") for fight, data in db.execute(saved)}
    for fight, data in db.execute("SELECT fight, data FROM belongings WHERE kind = 'rules'"):
        names[fight] = json.decode(data)["rulebook"]["name"]
    for fight, game in db.execute("SELECT id, rules FROM fights").fetchall():
        if names.get(fight) not in (None, game):
            db.execute("INSERT INTO belongings VALUES (?, 'house rules', '', ?)", (fight, json.encode(names[fight])))


def _number_entries(db: sqlite3.Connection) -> None:
    """A set-up's people were a list, and now have ids. One name has the same id in every step of its history."""
    ids: dict[tuple[str, int], int] = {}
    heads = dict(db.execute("SELECT id, head FROM fights"))
    for step, data in db.execute("SELECT step, data FROM setups ORDER BY step").fetchall():
        if setup := _decoded(data):
            names = [str(entry.get("name")) for entry in setup["entries"]]
            setup["people"] = {
                ids.setdefault((name, names[:index].count(name)), len(ids) + 1): entry
                for index, (name, entry) in enumerate(zip(names, setup.pop("entries"), strict=True))
            }
            setup["roster_step"] = heads.get(setup["campaign"], 0)
            db.execute("UPDATE setups SET data = ? WHERE step = ?", (json.encode(setup), step))


def _make_an_encounter(db: sqlite3.Connection) -> None:
    """There was one set-up. It becomes the first encounter, with its history."""
    version, step = _taken(db, "setup").get("head", (0, 0))
    steps = db.execute("SELECT step, label, data FROM setups").fetchall()
    db.execute("DROP TABLE setups")
    db.execute(
        """CREATE TABLE encounters (
        id INTEGER PRIMARY KEY AUTOINCREMENT, position INTEGER NOT NULL,
        version INTEGER NOT NULL, step INTEGER NOT NULL, fight INTEGER NOT NULL)"""
    )
    db.execute(
        """CREATE TABLE setups (
        encounter INTEGER NOT NULL, step INTEGER NOT NULL, label TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (encounter, step))"""
    )
    if steps:
        db.execute("INSERT INTO encounters VALUES (1, 1, ?, ?, 0)", (version, step))
        db.executemany("INSERT INTO setups VALUES (1, ?, ?, ?)", steps)


MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _give_campaigns_their_own}  # by the format it reads

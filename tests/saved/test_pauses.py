"""A released fight opens whole, whatever question it was paused at. The samples never change."""

import json
import re
import sqlite3
import tarfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from saved.make_pauses import shown

from affray.desk.storage.exports import restore
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.store import FILE_NAME, Store
from affray.session.views.view import log, view

# Format 1's other stages. No file holds one: the first five are abstract, and the last two served only the odds.
NEVER_SAVED = {
    "engine.Stage",
    "engine.Harm",
    "classic.Wound",
    "classic.Hit",
    "t5.Step",
    "classic.Try",
    "megatraveller.Try",
}

# These have moments saved between two stages, with no question open yet, that led to one which is no longer asked.
ASKS_LESS = {
    "boarding-ct-book-3",
    "boarding-ct-book-5",
    "boarding-ct-book-9",
    "starport-ct-simple-7",
    "starport-ct-updated-7",
}


@cache
def files():
    with tarfile.open(Path(__file__).with_name("format-1-pauses.tar.xz")) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


FIGHTS = [name.removesuffix(".affray") for name in files() if name.endswith(".affray")]


def test_the_sample_holds_every_stage():
    on_the_stack = set()
    for name in FIGHTS:
        with closing(sqlite3.connect(":memory:")) as db:
            data = files()[f"{name}.affray"]
            db.deserialize(data[:18] + b"\1\1" + data[20:])  # in memory, it cannot be in WAL mode
            for (moment,) in db.execute("SELECT moment FROM steps"):
                on_the_stack |= set(re.findall(r'"\$":"([\w.]+)"', moment.decode()))
    stages = Path(__file__).with_name("format-1-stages.txt").read_text().split()
    assert set(stages) - on_the_stack == NEVER_SAVED


@pytest.mark.parametrize("name", FIGHTS)
def test_each_pause_shows_what_it_did_and_plays_on(name, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(files()[f"{name}.affray"])
    with closing(Store(tmp_path)) as as_a_database:
        as_saved = shown(Session(as_a_database, as_a_database.fights()[0].id))
    store = Store(None)
    session = Session(store, restore(store, files()[f"{name}.affray"], name))
    assert shown(session) == as_saved
    for pause in reversed(json.loads(files()[f"{name}.json"])):
        now = shown(session)
        if name in ASKS_LESS and not session._checkpoint.slots:
            assert now["throws"] >= pause["throws"]
        else:
            assert (now["people"], now["throws"]) == (pause["people"], pause["throws"])
            # A mended rule may ask someone else as well.
            assert set(now["questions"]) >= set(pause["questions"])
        if pause["new"] and session.questions:
            assert view(session).prompts
            enter(session, ".")
            assert len(log(session)) == len([event for event in session.events if event.kind != "attack"])
            session.undo()
        session.undo()

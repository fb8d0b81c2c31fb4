"""Helpers for playing a fight in a test as a referee would."""

import os
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing

from msgspec.structs import replace

from affray.formats.scenario import set_up
from affray.session.checkpoint import Checkpoint
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.codec import Codec
from affray.session.storage.store import FILE_NAME, Store
from affray.session.views.view import log, view

AFFRAY = [sys.executable, "-m", "affray"]


def affray(*arguments, typing=()):
    """Run the real command, with lines on its standard input."""
    lines = "".join(f"{line}\n" for line in typing)
    environment = os.environ | {"PYTHONUTF8": "1", "COLUMNS": "200"}
    command = [*AFFRAY, *map(str, arguments)]
    return subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", env=environment, timeout=120)


def fight_of(scenario):
    """From TOML text, or from the table that it would parse to."""
    return set_up(tomllib.loads(scenario) if isinstance(scenario, str) else scenario)


def exact_state(session):
    """Everything about the fight as bytes, with its open questions and its log."""
    state = Codec(bytes.fromhex).dump_checkpoint(Checkpoint(session.fight))
    # A ruling's id is random.
    events = [e if "/" in (e.cause or "/") else replace(e, cause="a ruling") for e in session.events]
    return state, [question.id for question in session.questions], events


class Game:
    """A live fight driven by typed lines."""

    def __init__(self, scenario, seed=1, store=None, referee_types=False):
        self.session = Session.start(store or Store(None), fight_of(scenario), seed, referee_types=referee_types)

    def type(self, *lines):
        for line in lines:
            enter(self.session, line)
        return self

    def reopened(self):
        self.session = Session(self.session.store, self.session.id)
        return self

    def __getitem__(self, name):
        return next(c for c in self.fight.people.values() if c.name == name)

    @property
    def fight(self):
        return self.session.fight

    @property
    def acting(self):
        return self.fight.name(self.fight.acting)

    @property
    def prompts(self):
        return view(self.session).prompts

    @property
    def asking(self):
        return " | ".join(prompt.text for prompt in self.prompts)

    @property
    def log(self):
        return "\n".join(map(str, log(self.session)))

    def offer(self, name):
        return next(offer for offer in self.prompts[0].offers if offer.name == name)

    def state(self, name):
        return f"{self[name].body} {self[name].body.condition}"


def ruin(folder, number):
    """Damage a saved fight or campaign, so that it cannot be opened."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute("UPDATE steps SET moment = substr(moment, 9) WHERE fight = ?", [number])

"""Checking a store that came from elsewhere, before any of it is let in."""

import re
from datetime import datetime
from hashlib import sha256

from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.roster import Roster
from affray.desk.encounters.view import encounter_rows
from affray.desk.storage.desk_store import DeskStore
from affray.engine.questions import REFEREE
from affray.errors import Malformed, Mistake
from affray.session.session import Session
from affray.session.storage.codec import digest_of
from affray.session.storage.store import CAMPAIGN, SavedFight, StepRow
from affray.session.story.passages import story
from affray.session.views.transcript import posts
from affray.session.views.view import log, log_length, view


def inspect(store: DeskStore, *, every_step: bool) -> None:
    """Refuse the store unless each fight and campaign in it opens. With `every_step`, all its history must too."""
    try:
        _require(store.is_sound(), "its pages do not fit together")
        _check_shown(store.listing(), store.listing(CAMPAIGN))
        for saved in (*store.fights(), *store.fights(CAMPAIGN)):
            steps = store.steps(saved.id, 0)
            _check_records(saved, steps, store.parts(saved.id))
            session = Session(store, saved.id)
            _check_shown(saved, view(session), log(session), story(session))
            for step in posts(session):
                _require(step in range(1, len(steps)), "a post is at no step")
            if saved.kind == CAMPAIGN:
                _check_shown(view(roster := Roster(store, saved.id)), roster.rules)
                _check_shown(encounter_rows(store, Campaign(roster)))
            if every_step:
                _visit(session, steps)
    except Mistake:
        raise
    except Exception as error:  # whatever is wrong with a stranger's file, it must not reach the store
        raise Malformed(f"it is damaged ({error!r}).") from None


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Malformed(f"it is damaged ({otherwise}).")


def _check_records(saved: SavedFight, steps: list[StepRow], parts: dict[str, bytes]) -> None:
    datetime.fromisoformat(saved.saved).astimezone()
    _require(isinstance(saved.version, int) and saved.version > 0, "its count of changes is wrong")
    _require([step.id for step in steps] == list(range(len(steps))), "a step is missing")
    for step in steps[1:]:
        earlier = range(step.id)
        _require(step.parent in earlier and step.before in (earlier if step.id > 1 else [None]), "a step is misplaced")
    _require((steps[0].parent, steps[0].before) == (None, None), "a step is misplaced")
    _require({saved.head, *map(int, saved.redo.split())} <= set(range(1, len(steps))), "a step is missing")
    for digest, data in parts.items():
        # A map's picture is named by its SHA-256.
        _require(digest in (digest_of(data), sha256(data).hexdigest()), "a part has changed")


def _check_shown(*shown: object) -> None:
    if re.search(r"\\x(1b|9b)", repr(shown)):
        raise Malformed("it holds control characters, which Affray never writes.")


def _visit(session: Session, steps: list[StepRow]) -> None:
    """Show the fight at each step that undo, redo or a correction could lead to."""
    store, logged = session.store, {0: 0}
    _require(session.opening, "it has no start")
    with store.trial():
        for step in steps[1:]:
            store.move_head(session.id, step.id, "", "", False)
            session.refresh()
            _check_shown(
                step.label, view(session), log(session, start=logged[step.parent or 0]), story(session, last=1)
            )
            logged[step.id] = log_length(session, REFEREE)

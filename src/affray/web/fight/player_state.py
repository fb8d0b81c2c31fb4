"""All that a phone or the table screen is told, and all that it may ask."""

from typing import Literal

from msgspec import Struct

from affray.dice.readings import Faces
from affray.engine.forms import covered
from affray.engine.play.menu import Menu
from affray.session.commands import players
from affray.session.session import Session
from affray.session.views import drafts
from affray.session.views.dice_sheet import dice_sheet
from affray.session.views.outlines import hit_in_question
from affray.session.views.sheet_throws import ThrowDraft
from affray.session.views.view import questions, view
from affray.web.fight.maps import MapLook
from affray.web.fight.shared import (
    RECENT_EVENTS,
    Answer,
    ReadLog,
    Shown,
    Text,
    TryPuts,
    TryThrow,
    asked,
    open_forms,
    pages,
    scene,
)


class PlayerState(Shown):
    """It has no version, since that would count the steps of the hidden."""

    you: str | None


def player_state(session: Session, viewer: str) -> PlayerState:
    session = session.seen_by(viewer)
    fight, seen = session.fight, view(session, viewer)
    pcs = [fight[row.id] for row in seen.rows if row.role == "pc"]
    armor = {c.id: parts for c in pcs if (parts := covered(c)) is not None}
    struck = hit_in_question(fight, session.events[-RECENT_EVENTS:], questions(session, viewer))
    shown = {row.id for row in seen.rows}
    return PlayerState(
        seen,
        open_forms(session, viewer),
        pages(session, viewer),
        struck if struck and struck.who in armor else None,
        armor,
        scene(fight, viewer),
        list(dict.fromkeys(c.side for c in fight.roster() if c.id in shown)),
        dice_sheet(session, viewer),
        viewer if viewer in shown else None,
    )


class Throw(Struct, tag="throw"):
    questions: list[str]
    line: Text
    picks: dict[str, Text] = {}  # from the offer beside each throw

    def serve(self, session: Session, viewer: str) -> None:
        players.throw(session, viewer, self.questions, self.line, self.picks)


class Correct(Struct, tag="correct"):
    ticket: str
    was: Faces
    line: Text

    def serve(self, session: Session, viewer: str) -> None:
        players.correct(session, viewer, self.ticket, self.was, self.line)


class TryAction(Struct, tag="action"):
    question: str
    draft: drafts.Draft
    earlier: tuple[drafts.Draft, ...] = ()

    def serve(self, session: Session, viewer: str) -> drafts.Tried:
        return drafts.try_draft(asked(session, viewer, self.question, Menu), self.draft, self.earlier)


class Healing(Struct, tag="healing"):
    chosen: bool

    def serve(self, session: Session, viewer: str) -> None:
        players.choose_healing(session, viewer, self.chosen)


class Roll(Struct, tag="roll"):
    draft: ThrowDraft

    def serve(self, session: Session, viewer: str) -> None:
        players.throw_from_sheet(session, viewer, self.draft)


class Count(Struct, tag="counter"):
    name: Text
    change: Literal[-1, 1]

    def serve(self, session: Session, viewer: str) -> None:
        players.change_counter(session, viewer, self.name, self.change)


Change = Answer | Throw | Correct | Healing | Roll | Count
PlayerRequest = Change | TryAction | TryPuts | TryThrow | ReadLog | MapLook


def serve(request: PlayerRequest, session: Session, viewer: str) -> object:
    changes = isinstance(request, Change)
    return request.serve(session if changes else session.seen_by(viewer), viewer)

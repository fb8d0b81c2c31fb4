"""What the referee's page and a player's are both told, and may both ask."""

from collections.abc import Mapping
from itertools import islice
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from affray.engine.forms import Put
from affray.engine.questions import REFEREE, Choice
from affray.engine.ruleset import AnyFight
from affray.errors import Malformed
from affray.session.commands import players
from affray.session.commands.entries import LONGEST_LINE
from affray.session.session import Session
from affray.session.story.passages import Passage, story
from affray.session.views import forms, map_view, sheet_throws
from affray.session.views.dice_sheet import DiceSheet
from affray.session.views.outlines import Outline, hits
from affray.session.views.view import Line, View, log, questions

T = TypeVar("T")
Text = Annotated[str, Meta(max_length=LONGEST_LINE)]

RECENT_EVENTS = 80  # where the hit that is being asked about is looked for
PASSAGES = 20  # the end of the story that comes with each step; the page asks for more


class Scene(Struct):
    """A map's view, less its walls and watched squares. They are many and seldom change, so the page asks for them."""

    view: map_view.MapView
    plan: str  # changes with the walls
    watches: str  # changes with the watched squares, and is empty if there are none


def scene(fight: AnyFight, viewer: str = REFEREE) -> Scene | None:
    seen = map_view.map_view(fight, viewer)
    if not seen:
        return None
    watches = str(hash(seen.watched)) if seen.watched else ""
    return Scene(replace(seen, pieces=(), watched=()), str(hash(seen.pieces)), watches)


class Pages(Struct):
    """The end of the story and, if it was asked for, the log from some line on."""

    lines: list[Line]
    hits: dict[str, Outline]  # by the ticket of the throw that located each
    story: list[Passage]


class Shown(Struct):
    view: View
    forms: dict[str, forms.Form]  # by question id
    log: Pages
    struck: Outline | None  # the hit that the open questions are about
    armor: dict[str, Mapping[str, str]]  # by combatant, then by part of the body
    map: Scene | None
    sides: list[str]
    dice: DiceSheet


def pages(session: Session, viewer: str, start: int | None = None, passages: int = PASSAGES) -> Pages:
    lines, told = [] if start is None else log(session, viewer, start), story(session, viewer, last=passages)
    tickets = {line.ticket for passage in told for line in passage.working if line.colors}
    throws = (event for event in reversed(session.events) if event.thrown and event.thrown.ticket in tickets)
    return Pages(lines, hits(session.fight, list(islice(throws, len(tickets)))), told)


def open_forms(session: Session, viewer: str) -> dict[str, forms.Form]:
    return {
        q.id: forms.form(session, q.asked, viewer) for q in questions(session, viewer) if isinstance(q.asked, Choice)
    }


def asked(session: Session, viewer: str, question_id: str, kind: type[T]) -> T:
    found = players.own(session, viewer, question_id).asked
    if not isinstance(found, kind):
        raise Malformed("That is another kind of question.")
    return found


class Answer(Struct, tag="answer"):
    answers: dict[str, Text]  # by question id
    label: Text = ""

    def serve(self, session: Session, viewer: str = REFEREE) -> None:
        players.answer(session, viewer, self.answers, self.label)


class TryPuts(Struct, tag="puts"):
    question: str
    puts: list[Put]

    def serve(self, session: Session, viewer: str = REFEREE) -> forms.Laid:
        return forms.try_puts(session.fight, asked(session, viewer, self.question, Choice), self.puts)


class ReadLog(Struct, tag="log"):
    start: Annotated[int, Meta(ge=0)] | None = None
    passages: Annotated[int, Meta(ge=1)] = PASSAGES

    def serve(self, session: Session, viewer: str = REFEREE) -> Pages:
        return pages(session, viewer, self.start, self.passages)


class TryThrow(Struct, tag="sheet"):
    draft: sheet_throws.ThrowDraft

    def serve(self, session: Session, viewer: str = REFEREE) -> sheet_throws.ThrowPreview:
        return sheet_throws.preview(session.fight, self.draft, viewer)

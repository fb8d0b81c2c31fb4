"""The one sheet on which an action's throws unfold: those that are in, and those that are asked for."""

from functools import partial
from typing import Any

from msgspec import Struct

from affray.dice.readings import Counts, Faces
from affray.engine.events import Event, Thrown
from affray.engine.forms import Offer, offer
from affray.engine.questions import Throw
from affray.engine.ruleset import AnyFight
from affray.session.checkpoint import Question
from affray.session.session import Session
from affray.session.views.view import questions
from affray.session.visibility.known_to_players import read_by


class Wanted(Struct):
    """An open throw, in parts for a table."""

    amount: str  # "2D" or "9 dice", as the game says it
    purpose: str
    needs: str
    counts: Counts | None
    offer: Offer | None


class Made(Struct):
    """A throw that has gone in."""

    ticket: str
    thrower: str  # their name, unless it is the viewer's own throw
    text: str
    label: str  # the text, less the thrower's name if it is they who are being asked
    count: int
    faces: Faces
    colors: tuple[str, ...]
    entered: str  # what stood for the faces, if there are none
    counts: Counts | None
    result: str
    may_correct: bool


class DiceSheet(Struct):
    wanted: dict[str, Wanted]  # by question id
    made: list[Made]  # earlier in the action that the open questions come from
    latest: list[Made]  # the viewer's part of the last action that had real dice, to be changed if one was wrong


def dice_sheet(session: Session, viewer: str) -> DiceSheet:
    fight, asked = session.fight, questions(session, viewer)
    actions = _recent(session, viewer)
    typed = ([(event, thrown) for event, thrown in throws if thrown.typed] for throws in actions.values())
    last = next(filter(None, typed), [])
    # Above a defense, the dice of another action would pass for those of the hit.
    if fight.outcome or (asked and asked[0].kind == "defense" and last and last[0][0].cause != asked[0].cause):
        last = []
    latest = [_made(fight, viewer, viewer, *throw) for throw in last]
    return DiceSheet(
        {q.id: _wanted(fight, viewer, q, q.asked) for q in asked if isinstance(q.asked, Throw)},
        [_made(fight, viewer, asked[0].who, *throw) for throw in actions.get(asked[0].cause, [])] if asked else [],
        [made for made in latest if made.may_correct],
    )


def _recent(session: Session, viewer: str) -> dict[str | int, list[tuple[Event, Thrown]]]:
    """The throws of this round and the last that the viewer may read, by their cause, with the latest cause first."""
    actions: dict[str | int, list[tuple[Event, Thrown]]] = {}
    rounds_ago = 0
    for event in reversed(session.events):
        rounds_ago += event.kind == "round"
        if rounds_ago == 2:
            break
        if event.thrown and (not viewer or event.audience is None or viewer in event.audience):
            actions.setdefault(event.cause or rounds_ago, []).insert(0, (event, event.thrown))
    return actions


def _wanted(fight: AnyFight, viewer: str, question: Question, throw: Throw[Any]) -> Wanted:
    say = partial(read_by, fight, viewer, asked=True)
    offered = offer(fight.stages[-1], fight, question.who)
    if offered and getattr(fight[question.who].orders, offered.kind) != "ask":
        offered = None
    return Wanted(str(throw.dice), say(throw.purpose), say(throw.needs), throw.dice.counts, offered)


def _made(fight: AnyFight, viewer: str, asked: str, event: Event, thrown: Thrown) -> Made:
    say = partial(read_by, fight, viewer)
    _, thrower, purpose = event.words
    text, may_correct = say(event.words), not viewer or (thrown.typed and thrower == viewer)
    dice = thrown.count, thrown.faces, thrown.colors, thrown.entered, thrown.counts
    name, label = "" if thrower == viewer else say(("{@}", thrower)), say(purpose) if thrower == asked else text
    return Made(thrown.ticket, name, text, label, *dice, say(thrown.result), may_correct)

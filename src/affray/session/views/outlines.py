"""Where hits have landed, for drawing on a body."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from affray.engine.events import Event
from affray.engine.forms import Located, covered, located
from affray.engine.questions import Throw
from affray.engine.ruleset import AnyFight
from affray.engine.words import contains, mentioned
from affray.session.checkpoint import Question


class Outline(Struct):
    who: str
    part: str


def located_hit(fight: AnyFight, event: Event) -> tuple[str, Located] | None:
    """The thrower and the hit, if this throw located one."""
    thrower = next(mentioned(event.words), "") if event.thrown and event.thrown.colors else ""
    hit = located(fight[thrower], event) if thrower else None
    return (thrower, hit) if hit and covered(fight[hit.who]) is not None else None


def _located(fight: AnyFight, events: Sequence[Event]) -> Iterator[tuple[str, Located]]:
    for event in events:
        if event.thrown and (found := located_hit(fight, event)):
            yield event.thrown.ticket, found[1]


def hits(fight: AnyFight, events: Sequence[Event]) -> dict[str, Outline]:
    """By the ticket of the throw that located each."""
    return {ticket: Outline(hit.who, hit.part) for ticket, hit in _located(fight, events)}


def hit_in_question(fight: AnyFight, events: Sequence[Event], questions: Sequence[Question]) -> Outline | None:
    """The one hit of the action in hand that the questions name."""
    begun = max((index for index, event in enumerate(events) if event.kind == "action"), default=0)
    asked = [q.asked.purpose if isinstance(q.asked, Throw) else q.asked.prompt() for q in questions]
    named = [hit for _, hit in _located(fight, events[begun:]) if any(contains(words, hit.label) for words in asked)]
    return Outline(named[0].who, named[0].part) if len(named) == 1 else None

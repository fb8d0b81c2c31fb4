"""What the log is made of."""

from typing import Literal

from affray.dice.readings import Faces
from affray.engine.modifiers import Modifiers
from affray.engine.words import Words
from affray.values import Value

Kind = Literal["round", "action", "modifiers", "throw", "wound", "note", "ruling", "end"]


class Thrown(Value, frozen=True):
    ticket: str  # names this throw, so that it can be corrected
    count: int
    faces: Faces  # empty when a result was typed in their place
    colors: tuple[str, ...]
    typed: bool
    result: Words


class Event(Value, frozen=True):
    kind: Kind
    words: Words
    audience: tuple[str, ...] | None = None  # who may read it besides the referee; None is everyone
    public: Words = ()  # what the others read instead, if anything
    thrown: Thrown | None = None
    modifiers: Modifiers = ()

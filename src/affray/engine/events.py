"""What the log is made of."""

from typing import Literal

from affray.dice.readings import Counts, Faces
from affray.engine.modifiers import Modifiers
from affray.engine.words import Words
from affray.values import Value

# An "attack" event is only its fact, and has no line in the log. The story has "attack" and "miss" lines of its own.
Kind = Literal["round", "action", "modifiers", "throw", "wound", "healing", "note", "ruling", "end", "attack", "miss"]


class Thrown(Value, frozen=True):
    ticket: str  # names this throw, so that it can be corrected
    count: int
    faces: Faces  # empty when a result was typed in their place
    colors: tuple[str, ...]
    typed: bool
    result: Words
    entered: str = ""  # in place of the faces
    counts: Counts | None = None  # and what else could have been


class Attack(Value, frozen=True):
    """How one attack came out. The wounds that its target takes next are put down to it."""

    by: str
    target: str  # empty if a game does not say
    hit: bool
    condition: str = ""  # the target's, before it
    how: str = ""  # "called high"
    incidental: bool = False  # it catches a neighbor of the target


class Spared(Value, frozen=True):
    """The incidental hits on someone do not count after all."""

    who: str


class BodyChange(Value, frozen=True):
    who: str
    lost: int  # below 0 for healing
    condition: str
    was: str


class AreaAttack(Value, frozen=True):
    """The line tells of an area attack. The story keeps it, and puts the hits that follow down to the burst."""


Fact = Attack | Spared | BodyChange | AreaAttack


class Event(Value, frozen=True):
    kind: Kind
    words: Words
    audience: tuple[str, ...] | None = None  # who may read it besides the referee; None is everyone
    public: Words = ()  # what the others read instead, if anything
    thrown: Thrown | None = None
    modifiers: Modifiers = ()
    fact: Fact | None = None  # what the story is made from
    cause: str | None = None  # the action or ruling that it is part of, if any. Format 1 kept none
    folded: bool = False  # it is working or bookkeeping, and no part of the story

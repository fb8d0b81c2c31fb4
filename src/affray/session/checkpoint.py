"""A live fight at a pause, the questions that are open at it, and the record of what was entered."""

from typing import Any

from msgspec import Struct

from affray.engine.questions import Choice, Throw
from affray.engine.ruleset import AnyFight
from affray.referee.rulings import Ruling
from affray.values import Value


class AnswerSlot(Value, frozen=True):
    """Something that an unfinished stage has asked, and the answer if there is one."""

    depth: int  # of the stage on the stack
    subject: str  # a digest of what was asked, so an edit that changes the question changes this
    ticket: str  # its id, which is its place in its owner's dice stream: round/who/kind/count
    topic: str  # the subject, less any details that a corrected die may change
    text: str | None = None
    typed: bool = False


class Given(Value, frozen=True):
    """An answer on record, so that it can be used again after an earlier die is corrected."""

    round: int
    topic: str
    ticket: str
    text: str  # empty for a choice that was left to the default
    typed: bool
    cause: str | None = None  # the question's cause. Format 1 kept none
    key: str = ""
    unasked: bool = False  # a squad's member went along with the others, so nobody chose this for them

    @property
    def actor(self) -> str | None:
        """Whose action it is, if it is one."""
        _, who, kind, *_ = self.ticket.split("/")
        return who if kind == "action" else None


class Ruled(Value, frozen=True):
    """A ruling on record, with the questions that were open when it was made."""

    round: int
    topics: tuple[str, ...]
    ruling: Ruling
    id: str = ""  # the cause of whatever the ruling itself asks
    cause: str | None = None  # of those questions. Format 1 kept none
    acting: str = ""
    overdue: bool = False  # it is held after a correction, and the pause at which it was made will not come


Entry = Given | Ruled


class Checkpoint(Struct):
    fight: AnyFight  # as it was when the current stage began
    slots: tuple[AnswerSlot, ...] = ()
    drawn: tuple[tuple[str, int], ...] = ()  # how far each stream has run this round
    held: tuple[Entry, ...] = ()  # what followed a corrected die, until it fits again
    referee_types: bool = False
    causes: tuple[tuple[int, str], ...] = ()  # the actions and rulings under way, each with the stages beneath it
    picked: tuple[tuple[tuple[str, str], str], ...] = ()  # from an offer beside a throw, by who and for what cause


class Question(Struct):
    id: str  # never comes up twice in a fight
    topic: str
    asked: Throw[Any] | Choice[Any]
    cause: str = ""  # the action or ruling that it comes from, or else the turn
    key: str = ""  # after a correction, an answer is kept only if this and the cause are the same

    @property
    def who(self) -> str:
        return self.asked.who

    @property
    def kind(self) -> str:
        return "throw" if isinstance(self.asked, Throw) else self.asked.kind

"""What the fight's page may ask for. Each is checked against its type before it is served."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from affray.errors import Stale
from affray.names import printable
from affray.session import forms, transcript
from affray.session.entries import LONGEST_LINE, answers, enter
from affray.session.moment import Question
from affray.session.session import Session
from affray.session.view import Line, log

Text = Annotated[str, Meta(max_length=LONGEST_LINE)]


class Enter(Struct, tag="enter"):
    """A line as the terminal takes it, made while looking at `version` of the fight."""

    line: str
    version: int

    def serve(self, session: Session) -> str:
        session.refresh()
        if session.version != self.version:
            raise Stale("The fight has moved on in another window. Look again first.")
        return enter(session, self.line)


class Answer(Struct, tag="answer"):
    answers: dict[str, Text]  # by question id
    label: Text = ""

    def serve(self, session: Session) -> None:
        session.answer({question: printable(text) for question, text in self.answers.items()}, printable(self.label))


class Throw(Struct, tag="throw"):
    """One line of faces, shared among the open throws."""

    questions: list[str]
    line: Text

    def serve(self, session: Session) -> None:
        if self.questions != [question.id for question in session.questions]:
            raise Stale("Those dice are no longer asked for.")
        session.answer(answers(session, printable(self.line)), printable(self.line) or "the program's dice")


class TryAction(Struct, tag="action"):
    question: str
    draft: forms.Draft

    def serve(self, session: Session) -> forms.Tried:
        return forms.try_action(_open(session, self.question), self.draft)


class ReadLog(Struct, tag="log"):
    start: Annotated[int, Meta(ge=0)]

    def serve(self, session: Session) -> list[Line]:
        return log(session, start=self.start)


class Export(Struct, tag="export"):
    style: Literal["markdown", "bbcode"]
    secrets: bool

    def serve(self, session: Session) -> str:
        return transcript.export(session, self.style, self.secrets)


Request = Enter | Answer | Throw | TryAction | ReadLog | Export


def _open(session: Session, question_id: str) -> Question:
    for question in session.questions:
        if question.id == question_id:
            return question
    raise Stale("That question is no longer open.")

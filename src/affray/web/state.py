"""All that the fight's page is told."""

from msgspec import Struct

from affray.engine.roster import groups
from affray.engine.rulings import editable
from affray.session.commands import COMMANDS
from affray.session.entries import STEERING
from affray.session.forms import Form, form
from affray.session.session import Session
from affray.session.view import Line, View, log, view

LOG_LINES = 120  # the end of the log that comes with each step; the page asks for more


class State(Struct):
    version: int
    view: View
    forms: dict[str, Form]  # by question id
    log: list[Line]
    log_start: int
    undo: str | None
    redo: str | None
    held: int
    sides: list[str]
    options: dict[str, str]
    lasting: list[str]  # the names of the referee's modifiers


class Setting(Struct):
    name: str
    help: str
    values: tuple[str, ...]


class Tools(Struct):
    """What the referee's tools may be given in this game."""

    commands: dict[str, tuple[str, str]]  # usage and help
    fields: list[Setting]
    options: list[Setting]
    groups: list[str]
    damage_words: dict[str, str]
    healing_words: dict[str, str]


def state(session: Session, lines: int) -> State:
    fight = session.fight
    start = max(0, len(session.events) - lines)
    return State(
        session.version,
        view(session),
        {question.id: form(fight, question) for question in session.questions if question.kind != "throw"},
        log(session, start=start),
        start,
        session.undo_label,
        session.redo_label,
        session.held,
        list(fight.sides()),
        dict(fight.rules.options),
        list(dict.fromkeys(item.modifier.name for item in fight.lasting)),
    )


def tools(session: Session) -> Tools:
    fight, rules = session.fight, session.fight.rules
    return Tools(
        {**STEERING, **{name: (command.usage, command.help) for name, command in COMMANDS.items()}},
        [Setting(field.name, field.help, field.values) for field in editable(fight)],
        [Setting(option.name, option.help, option.values) for option in rules.declared_options],
        list(groups(fight)),
        dict(rules.damage_words),
        dict(rules.healing_words),
    )

"""All that the fight's page is told."""

from msgspec import Struct

from affray.engine.effects.facts import every_effect
from affray.engine.effects.rule import UNTIL_REMOVED
from affray.engine.forms import covered
from affray.engine.questions import REFEREE
from affray.referee.rulings import editable
from affray.session.commands.entries import STEERING
from affray.session.commands.rulings import COMMANDS
from affray.session.session import Session
from affray.session.views.dice_sheet import dice_sheet
from affray.session.views.outlines import hit_in_question
from affray.session.views.view import view
from affray.web.fight.shared import RECENT_EVENTS, Shown, open_forms, pages, scene


class State(Shown):
    version: int
    undo: str | None
    redo: str | None
    held: int
    options: dict[str, str]
    lasting: list[str]  # the names of the effects and modifiers in play


class Setting(Struct):
    name: str
    help: str
    values: tuple[str, ...]


class Defined(Struct):
    """An effect that the game or the table's rules define."""

    name: str
    about: str
    counted: str  # "level" or "stacks", if it has either
    timed: bool  # it has a length of its own


class Tools(Struct):
    """What the referee's tools may be given in this game."""

    commands: dict[str, tuple[str, str]]  # usage and help
    fields: list[Setting]
    options: list[Setting]
    damage_words: dict[str, str]
    healing_words: dict[str, str]
    examples: dict[str, str]
    trigger: tuple[str, ...]  # its labels, if the game has one
    effects: list[Defined]


def state(session: Session) -> State:
    fight = session.fight
    return State(
        view(session),
        open_forms(session, REFEREE),
        pages(session, REFEREE),
        hit_in_question(fight, session.events[-RECENT_EVENTS:], session.questions),
        {c.id: parts for c in fight.roster() if (parts := covered(c)) is not None},
        scene(fight),
        list(fight.sides()),
        dice_sheet(session, REFEREE),
        session.version,
        session.undo_label,
        session.redo_label,
        session.held,
        dict(fight.rules.options),
        list(dict.fromkeys(active.effect.name for active in every_effect(fight))),
    )


def tools(session: Session) -> Tools:
    fight, rules = session.fight, session.fight.rules
    return Tools(
        {**STEERING, **{name: (command.usage, command.help) for name, command in COMMANDS.items()}},
        [Setting(field.name, field.help, field.values) for field in editable(fight)],
        [Setting(option.name, option.help, option.values) for option in rules.declared_options],
        dict(rules.damage_words),
        dict(rules.healing_words),
        dict(rules.example_amounts),
        rules.trigger_labels,
        [
            Defined(e.name, e.about, "level" if e.levels else "stacks" if e.stacks else "", e.lasts != UNTIL_REMOVED)
            for e in sorted(rules.effects.values(), key=lambda effect: effect.key)
        ],
    )

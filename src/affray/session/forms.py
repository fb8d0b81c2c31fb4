"""Choices as data, for a front end that has buttons in place of a typed line."""

from itertools import islice
from typing import Any

from msgspec import Struct

from affray.engine.actions import Action, Verb, plan
from affray.engine.fight import AnyFight
from affray.engine.grammar import spell_action
from affray.engine.menu import Menu
from affray.engine.questions import Choice
from affray.errors import Illegal, Mistake
from affray.session.moment import Question
from affray.session.view import Aiming, aimings

MOST_BUTTONS = 24


class Button(Struct):
    text: str  # the answer
    label: str


class Buttons(Struct, tag="buttons"):
    buttons: list[Button]  # the default first
    complete: bool  # False if other answers can be typed


class Draft(Struct):
    """An action that is being put together."""

    verb: str
    targets: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    numbers: str = ""  # "2", or "5/4/4"
    metres: str = ""
    beside: tuple[str, ...] = ()
    dm: int = 0
    note: str = ""


class Prospect(Struct):
    """What an action would come to, or why it cannot be taken."""

    text: str = ""  # the answer that takes it
    label: str = ""
    refusal: str = ""
    targets: tuple[str, ...] = ()
    attacks: tuple[Aiming, ...] = ()
    cost: str = ""
    remark: str = ""
    ends_turn: bool = True


class Tried(Struct):
    draft: Prospect
    verbs: dict[str, Prospect]  # each verb, plainly, on the draft's targets


class VerbForm(Struct):
    name: str
    help: str
    attack: bool
    targets: tuple[int, int]
    words: dict[str, tuple[str, ...]]
    takes: tuple[str, ...]


class Actions(Struct, tag="actions"):
    verbs: list[VerbForm]
    weapons: list[str]
    enemies: list[str]  # nearest first
    draft: Draft  # what the tactics would do
    tried: Tried


Form = Buttons | Actions


def form(fight: AnyFight, question: Question) -> Form:
    choice = question.asked
    assert isinstance(choice, Choice)
    return _actions(choice) if isinstance(choice, Menu) else _buttons(choice)


def _buttons(choice: Choice[Any]) -> Buttons:
    options = [choice.default(), *islice(choice.options(), MOST_BUTTONS + 1)]
    labels: dict[str, str] = {}
    for option in options:
        labels.setdefault(choice.spell(option), choice.describe(option))
    complete = len(options) <= MOST_BUTTONS + 1
    return Buttons([Button(*pair) for pair in labels.items()][: None if complete else 1], complete)


def _actions(menu: Menu) -> Actions:
    fight, actor, usual = menu.fight, menu.actor, menu.default()
    verbs = [
        VerbForm(verb.name, verb.help, verb.attack, verb.targets, dict(verb.words), verb.takes)
        for verb in _shown(fight, usual.name)
    ]
    draft = _draft(usual)
    weapons = list(dict.fromkeys(fight.rules.weapon_names(actor).values()))
    return Actions(verbs, weapons, [c.id for c in fight.enemies(actor)], draft, _try(menu, draft))


def _shown(fight: AnyFight, chosen: str) -> list[Verb]:
    return [verb for verb in fight.rules.verbs.values() if verb.listed or verb.name == chosen]


def _draft(action: Action) -> Draft:
    numbers = "/".join(map(str, action.numbers))
    metres = "" if action.metres is None else f"{action.metres:g}"
    return Draft(action.name, action.targets, action.words, action.weapons, numbers, metres, action.beside, action.dm)


def try_action(question: Question, draft: Draft) -> Tried:
    if not isinstance(question.asked, Menu):
        raise Illegal("No action is being asked for.")
    return _try(question.asked, draft)


def _try(menu: Menu, draft: Draft) -> Tried:
    fight, verbs = menu.fight, {}
    for verb in fight.rules.verbs.values():
        targets = draft.targets[: verb.targets[1]] if verb.targets[0] else ()
        if 0 < len(targets) < verb.targets[0]:
            usual = fight.rules.usual_targets(fight, menu.actor, verb)
            targets = tuple(dict.fromkeys((*targets, *usual)))[: max(verb.targets[0], len(usual))]
        verbs[verb.name] = _prospect(menu, Draft(verb.name, targets, dm=draft.dm * ("dm" in verb.takes)))
    return Tried(_prospect(menu, draft), verbs)


def _line(draft: Draft) -> str:
    numbers, metres = draft.numbers.strip(), draft.metres.strip().removesuffix("m").strip()
    parts = [
        draft.verb,
        *(f"@{who}" for who in draft.targets),
        *draft.words,
        *draft.weapons,
        f"x{numbers}" if numbers.isdecimal() else "/".join(numbers.replace("/", " ").split()),
        f"{metres}m" if metres else "",
        f"{draft.dm:+}" if draft.dm else "",
        *(("beside", *(f"@{who}" for who in draft.beside)) if draft.beside else ()),
    ]
    return " ".join(filter(None, parts)) + (f": {draft.note}" if draft.note.strip() else "")


def _prospect(menu: Menu, draft: Draft) -> Prospect:
    line = _line(draft)
    try:
        action = menu.read(line)
    except Mistake as mistake:
        return Prospect(refusal=str(mistake), targets=draft.targets)
    planned = plan(menu.fight, menu.actor, action)
    attacks = aimings(menu.fight, planned.attacks)
    label = spell_action(menu.fight, action)
    return Prospect(line, label, "", action.targets, attacks, planned.cost, planned.remark, planned.ends_turn)

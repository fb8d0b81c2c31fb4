"""What is wrong with a draft, field by field and in a form's words."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.desk.setup.editor import SetupEditor
from affray.desk.workshop.drafts import Draft, Item, tidied, with_draft
from affray.engine.characters.roster import enlist, with_main_dice
from affray.engine.effects.reading import (
    check_counters_in,
    check_effects_in,
    counter_names,
    read_effect,
    read_rule,
)
from affray.engine.effects.rule import Effect, Rule, WrittenRules
from affray.engine.ruleset import RuleSet
from affray.errors import Illegal, Mistake
from affray.formats.house_rules import EFFECT, RULE, with_gear, written_name

MOST_ITEMS = 400

# A file's reader shows how to write what is missing.
_MISSING = {"name": "Give it a name.", "on": "Fill in what it changes."}


class Problem(Struct):
    item: int  # its place in the draft
    rule: int | None  # which of an effect's rules
    field: str
    message: str


def problems(editor: SetupEditor, draft: Draft) -> list[Problem]:
    """The first mistake in each rule and effect."""
    if len(draft) > MOST_ITEMS:
        raise Illegal(f"There can be at most {MOST_ITEMS} rules and effects.")
    rules = with_draft(editor.setup.rules, [item for item in draft if item.kind == "weapon"]).rule_set()
    found: list[Problem] = []
    effects: list[Effect] = []
    placed: list[tuple[int, int | None, Rule]] = []

    @contextmanager
    def at(index: int, rule: int | None = None) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            found.append(Problem(index, rule, mistake.field, _in_page_words(mistake)))

    names = set()
    for index, item in enumerate(Item(item.kind, tidied(item.kind, item.values, rules)) for item in draft):
        with at(index):
            if (name := written_name(item.kind, item.values)) and (item.kind, name) in names:
                raise Illegal(f"Another {item.kind} has that name{' and moment' * (item.kind == RULE)}.", field="name")
            names.add((item.kind, name))
            if item.kind == RULE:
                placed.append((index, None, read_rule(item.values, rules)))
            elif item.kind == EFFECT:
                effects.append(read_effect(item.values | {RULE: []}, rules))
            else:
                with_gear(rules, ((item.kind, item.values),))
        for number, own in enumerate(item.values.get(RULE, []) if item.kind == EFFECT else []):
            with at(index, number):
                placed.append((index, number, read_rule(own, rules, "its effect")))
    drafted = rules.revised(written=WrittenRules(tuple(rule for _, _, rule in placed), tuple(effects)))
    known = counter_names(drafted, _counters(editor, drafted))
    for index, place, rule in placed:
        with at(index, place):
            check_effects_in(rule, drafted.effects.values())
            check_counters_in(rule, known)
    return found


def _counters(editor: SetupEditor, rules: RuleSet[Any]) -> list[str]:
    """Those that anyone in the set-up has."""
    fight = replace(editor.setup.empty_fight(), rules=rules)
    for entry in editor.setup.entries:
        with suppress(Mistake):
            enlist(fight, with_main_dice(entry))
    return [name for c in (*fight.roster(), *editor.party) for name, _ in c.counters]


def _in_page_words(mistake: Mistake) -> str:
    if mistake.code == "missing" and mistake.field in _MISSING:
        return _MISSING[mistake.field]
    if mistake.code == "unknown-key":
        return f'These rules have no "{mistake.field}".'
    return str(mistake).removeprefix(f"{mistake.field}: ")


def check(editor: SetupEditor, draft: Draft) -> None:
    for problem in problems(editor, draft):
        item = draft[problem.item]
        raise Illegal(f"{item.values.get('name') or f'The new {item.kind}'}: {problem.message}", field=problem.field)

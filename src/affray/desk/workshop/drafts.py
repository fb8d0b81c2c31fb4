"""A table's rules and effects as a form holds them, and the same table with others in their place."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from affray.desk.table_rules import TableRules
from affray.engine import fields as read
from affray.engine.effects.reading import EFFECT_KEYS
from affray.engine.ruleset import RuleSet
from affray.errors import Mistake
from affray.formats.house_rules import EFFECT, RULE, OwnGear, gear_in, latest
from affray.names import fold, plain_minus, printable

FLAGS = ("stacks", "levels", "plain", "carries")  # of an effect
# These are never numbers.
_WORDS = ("name", "about", "on", "when", "apply", "remove", "lasts", "damage", "save", "save-removes", "forbids")

Values = dict[str, Any]


class Item(Struct):
    kind: Literal["rule", "effect", "weapon"]  # a weapon comes only with an example, and becomes own gear
    values: Values


Draft = Sequence[Item]  # all of a table's rules and effects


def tidied(kind: str, raw: object, rules: RuleSet[Any]) -> Values:
    """One spelling for each thing, which both a form and a file can hold. What cannot be read is left as it is."""
    if kind not in (RULE, EFFECT):
        return dict(raw) if isinstance(raw, Mapping) else {}
    moments = rules.vocabulary.moments
    keys = EFFECT_KEYS if kind == EFFECT else (*_WORDS, *(key for moment in moments.values() for key in moment.gives))
    values = {}
    for written, value in raw.items() if isinstance(raw, Mapping) else ():
        key = RULE if fold(written) == "rules" else _attempt(lambda key: read.key_of(key, keys), written)
        if kind == EFFECT and key == RULE:
            value = [tidied(RULE, each, rules) for each in (value if isinstance(value, list) else [value])]
        elif kind == EFFECT and key in FLAGS:
            value = _attempt(read.flag, value)
        elif kind == EFFECT and isinstance(value, Mapping):
            value = ", ".join(f"{name} {int(n) if isinstance(n, bool) else n}" for name, n in value.items())
        elif key == "on":
            value = _attempt(lambda on: read.key_of(str(on), moments), value)
        elif key == "spend":
            value = _attempt(_spending, value)
        else:
            value = _text(value) if key in _WORDS else _amount(value)
        if value not in ("", None, [], {}):
            values[key] = value
    return values


def _attempt(reader: Callable[[Any], Any], raw: Any) -> Any:
    with suppress(Mistake):
        return reader(raw)
    return raw


def _text(raw: object) -> str:
    return "" if raw is None else printable(", ".join(map(str, raw)) if isinstance(raw, list) else str(raw))


def _amount(raw: object) -> int | str:
    text = plain_minus(_text(raw))
    return int(text) if re.fullmatch(r"[+-]?\d{1,9}", text) else text


def _spending(raw: object) -> Values:
    spent = raw if isinstance(raw, Mapping) else dict.fromkeys(map(_text, read.items(raw)), 1)
    return {_text(name): _amount(_text(amount) or 1) for name, amount in spent.items() if _text(name)}


def as_draft(gear: OwnGear, rules: RuleSet[Any], kinds: Sequence[Any] = (EFFECT, RULE)) -> list[Item]:
    return [Item(kind, tidied(kind, item, rules)) for kind in kinds for key, item in latest(gear) if key == kind]


def draft_of(table: TableRules) -> list[Item]:
    """Those in force, whether they are in its house rules or its own."""
    house = table.rulebook.read()
    return as_draft(house.gear + gear_in(table.scenario), house.game())


def with_draft(table: TableRules, draft: Draft) -> TableRules:
    """Its house rules are reopened if the draft changes or drops anything of theirs."""
    house = table.rulebook.read()
    game = house.game()
    items, kept = [Item(item.kind, tidied(item.kind, item.values, game)) for item in draft], as_draft(house.gear, game)
    if any(item not in items for item in kept):
        table, kept = table.reopened(), []
    own = {kind: [item.values for item in items if item.kind == kind and item not in kept] for kind in (EFFECT, RULE)}
    table = replace(table, scenario={key: value for key, value in (table.scenario | own).items() if value})
    return table.with_gear(tuple((item.kind, item.values) for item in items if item.kind not in own))

"""A combatant's fields, declared once for scenario files and for the referee's `add` and `set`.

Each reader takes a value from a file, or the text that the referee typed.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct

from affray.errors import Illegal, Malformed, within
from affray.names import fold, one_of, plain_minus, printable

T = TypeVar("T")

LONGEST_TEXT = 200
LONGEST_LIST = 50

_SPELLINGS = {"armour": "armor", "defence": "defense", "weapon": "weapons", "skill": "skills"}
_YES, _NO = {"true", "yes", "on", "y"}, {"false", "no", "off", "n", "none"}


class Field(Struct, frozen=True):
    name: str
    help: str
    put: Callable[[Any, object], None]  # (combatant, raw value)
    values: tuple[str, ...] = ()  # worth suggesting
    in_scenario: bool = True  # False for what only makes sense mid-fight
    relative: bool = False  # `+1` adds to it


def attribute(name: str, help: str, read: Callable[[object], object], values: Iterable[str] = ()) -> Field:
    """A field that is kept on the combatant under its own name."""
    return Field(name, help, lambda c, raw: setattr(c, name.replace("-", "_"), read(raw)), tuple(values))


def key_of(written: str, known: Iterable[str], what: str = "key") -> str:
    names = list(known)
    respelled = _SPELLINGS.get(fold(written))
    try:
        return respelled if respelled in names else one_of(written, names, what)
    except Malformed as mistake:
        raise Malformed(str(mistake), code="unknown-key", field=printable(written)[:60]) from None


def keyed(raw: object, known: Iterable[str], what: str = "key") -> dict[str, Any]:
    """A table whose keys are spelled as in `known`."""
    if not isinstance(raw, Mapping):
        raise Malformed("expected a table, such as {name = value}.")
    names = list(known)
    table = {}
    for written, value in raw.items():
        key = key_of(written, names, what)
        if key in table:
            raise Malformed(f'"{key}" is given twice. Keep one.')
        table[key] = value
    return table


def still_carried(before: Iterable[T], now: Iterable[T], kind: Callable[[T], object]) -> tuple[T, ...]:
    """A new list of weapons, in which those that were carried already keep their ammunition."""
    old = list(before)

    def kept(weapon: T) -> T:
        index = next((i for i, other in enumerate(old) if kind(other) == kind(weapon)), None)
        return weapon if index is None else old.pop(index)

    return tuple(map(kept, now))


def fill(combatant: Any, raw: Mapping[str, object], fields: Iterable[Field]) -> None:
    """Apply in the order declared, so that a field can rely on those before it."""
    for field in fields:
        if field.name in raw:
            with within(field.name, is_field=True):
                field.put(combatant, raw[field.name])


def text(raw: object, longest: int = LONGEST_TEXT) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise Malformed("expected text in quotes.")
    if len(str(raw)) > longest:
        raise Illegal(f"the text is longer than {longest} characters.")
    return printable(str(raw))


def number(raw: object, least: int = 0, most: int = 999) -> int:
    written = plain_minus(str(raw)).strip()
    if not re.fullmatch(r"[+-]?\d{1,9}(\.0*)?", written) or not least <= int(float(written)) <= most:
        raise Malformed(f'expected a whole number from {least} to {most}, not "{printable(written)[:40]}".')
    return int(float(written))


def changed_number(raw: object, now: int, most: int) -> int:
    """From 0 to `most`. With a sign it is a change from `now`, which stops at either end."""
    if plain_minus(str(raw)).strip().startswith(("+", "-")):
        return max(0, min(most, now + number(raw, -999)))
    return number(raw, 0, most)


FLAG_HELP = "true or false"  # for a flag whose name says it all


def flag(raw: object) -> bool:
    if (said := fold(str(raw))) not in _YES | _NO:
        raise Malformed(f'expected true or false, not "{printable(str(raw))[:40]}".')
    return said in _YES


def is_flag(raw: object) -> bool:
    return fold(str(raw)) in _YES | _NO


def items(raw: object) -> list[Any]:
    """A list, one table, or text split at commas and semicolons."""
    if isinstance(raw, str):
        raw = [part for part in map(str.strip, re.split("[,;]", raw)) if part and fold(part) != "none"]
    found = raw if isinstance(raw, list) else [raw]
    if len(found) > LONGEST_LIST:
        raise Illegal(f"the list is longer than {LONGEST_LIST} items.")
    return found

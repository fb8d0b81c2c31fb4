"""Whatever is typed, pasted or dropped to add people: "4 thugs", a UPP and skills, a crew, an export."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from affray.desk.library import with_stock
from affray.desk.setup.state import Entry
from affray.desk.storage.exports import is_export
from affray.engine import fields as read
from affray.engine import importing
from affray.engine.characters.roster import MOST_COMBATANTS
from affray.engine.combatant import ROLES
from affray.engine.importing import Skipped
from affray.engine.ruleset import RuleSet
from affray.errors import Illegal, Malformed, Mistake
from affray.formats import scenario as scenarios
from affray.formats.characters import LARGEST_IMPORT, read_characters
from affray.formats.documents import LARGEST_FILE, as_text, check_size
from affray.formats.scenario import Scenario
from affray.names import fold, one_of, unknown

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {"a": 1, "an": 1, **{word: number for number, word in enumerate(_NUMBERS, 1)}}


class Found(Struct):
    rules: str
    entries: list[importing.Entry]
    skipped: list[Skipped] = []
    usual_side: str = ""  # given to those whom the source gave none


def kind_of(data: bytes) -> Literal["scenario", "house rules", "export", "characters"]:
    """What a dropped file is, from its start."""
    if is_export(data):
        return "export"
    try:
        text = as_text(data) if len(data) <= LARGEST_FILE else ""
    except Mistake:
        text = ""
    return _kind_of_text(text)


def _kind_of_text(text: str) -> Literal["scenario", "house rules", "characters"]:
    top, *tables = re.split(r"(?m)^[ \t]*\[", "\n".join(text.splitlines()))
    keys = set(re.findall(r"(?m)^[ \t]*(\w+)[ \t]*=", top.lower()))
    keys |= {fold(table.partition("]")[0][:40]) for table in tables}
    if keys & {"combatant", "combatants"} or ("rules" in keys and keys & {"range", "rounds", "surprise", "map"}):
        return "scenario"
    return "house rules" if "rules" in keys else "characters"


def uploaded(text: str) -> Scenario:
    """A scenario's text, with its keys spelled as Affray does. It is never read as naming a file."""
    check_size(text)
    scenario = scenarios.pasted_scenario(text)
    entries = scenario.get("combatant", [])
    entries = entries if isinstance(entries, list) else [entries]
    if not all(isinstance(entry, Mapping) for entry in entries):
        raise Malformed("start each combatant with a line that says [[combatant]].")
    if len(entries) > MOST_COMBATANTS:
        raise Illegal(f"a fight holds at most {MOST_COMBATANTS} combatants.")
    return scenario | {"combatant": entries}


def respelled(entry: Mapping[str, Any], keys: Iterable[str]) -> Entry:
    """Without its blanks. A key that the game lacks stays, to be shown as a problem."""
    known, tidy = ["name", "count", *keys], {}
    for written, value in entry.items():
        try:
            key = read.key_of(written, known)
        except Mistake:
            key = written
        if isinstance(value, Mapping):
            value = {part: figure for part, figure in value.items() if figure not in ("", None)}
        if value not in ("", None, [], {}):
            tidy[written if key in tidy else key] = value
    if fold(str(tidy.get("role"))) in ROLES:
        tidy["role"] = one_of(str(tidy["role"]), ROLES, "role")
    return tidy


def find(
    source: str | bytes, rules: RuleSet[Any], taken: list[str], own: Sequence[Entry] = (), *, any_game: bool = False
) -> Found:
    """`own` is the referee's library. With `any_game`, a source that is for other rules is read by those."""
    check_size(source, LARGEST_IMPORT)
    kind = kind_of(source) if isinstance(source, bytes) else _kind_of_text(source)
    if kind == "scenario":
        entries = uploaded(as_text(source) if isinstance(source, bytes) else source)["combatant"]
        keys = ("side", "role", *(field.name for field in rules.fields))
        return Found(rules.name, [importing.Entry("the scenario", respelled(entry, keys)) for entry in entries])
    if kind != "characters":
        what = "house rules" if kind == "house rules" else "a saved fight or campaign"
        raise Illegal(f"it holds {what}, not characters.")
    line = source.strip() if isinstance(source, str) and len(source) <= 200 and "\n" not in source.strip() else ""
    stock = with_stock(own, rules)
    if line and (named := _from_stock(line, stock)):
        return Found(rules.name, named)
    try:
        preview = read_characters(source, rules, taken=taken, any_game=any_game)
    except Malformed:
        if line and (name := counted_name(line)[1]) and not re.search(r"\d", name) and stock:
            raise unknown(name, (entry["name"] for entry in stock), "stock NPC") from None
        raise
    for entry in preview.entries if line else ():
        count, name = counted_name(entry.name)
        if count > 1 and "count" not in entry.fields and line[0].isdecimal():
            entry.fields |= {"name": name, "count": count}
    return Found(preview.rules.name, preview.entries, preview.skipped, preview.usual_side)


def counted_name(text: str) -> tuple[int, str]:
    """`4 thugs`, `four thugs` or `thug x4`."""
    if match := re.fullmatch(r"(?i)(\d{1,9}) ?(?:[x\u00d7] | )(.+)", text):
        return int(match[1]), match[2]
    if match := re.fullmatch(r"(?i)(.+) [x\u00d7] ?(\d{1,9})", text):
        return int(match[2]), match[1]
    word, _, rest = text.partition(" ")
    return (_COUNTS[word.lower()], rest) if rest and word.lower() in _COUNTS else (1, text)


def _from_stock(line: str, entries: list[Entry]) -> list[importing.Entry]:
    """`4 thugs and a boss`. Nothing unless every part is a stock NPC."""
    stock = {fold(entry["name"]) + ending: entry for ending in ("es", "s", "") for entry in entries}
    stock |= {name.removesuffix("y") + "ies": entry for name, entry in stock.items()}
    parts = [counted_name(" ".join(part.split())) for part in re.split(r"(?i)[,;&+]|\band\b", line) if part.strip()]
    if not all(fold(name) in stock for _, name in parts):
        return []
    counted = (stock[fold(name)] | ({} if count == 1 else {"count": count}) for count, name in parts)
    return [importing.Entry("stock", entry) for entry in counted]

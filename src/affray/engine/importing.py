"""What a game needs to read its characters: a `Reader` to subclass, and somewhere to put what it finds."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from affray.engine.characters.roster import MOST_COMBATANTS
from affray.engine.hooks.characters import CharacterHooks
from affray.errors import Illegal, Mistake
from affray.names import printable

MOST_SKIPPED = 10_000
NOT_UNDERSTOOD = "not understood"  # the reason for skipping something, when no better one is known

Line = tuple[int, str]  # its number, and its text; 0 for a part of an export


class Doubt(Struct, frozen=True):
    """Something for the referee to check in one field of an entry."""

    field: str
    text: str
    choices: tuple[object, ...] = ()  # likely values for the field
    holds: bool = False  # the entry is not used until this is answered
    figure: tuple[str, ...] = ()  # a piece of gear in the field and one of its keys, if the choices are for that alone


class Entry(Struct):
    """One character, or several alike, with a scenario's field names."""

    place: str
    fields: dict[str, Any]
    questions: list[Doubt] = []
    problem: str = ""  # why a fight would refuse it as it stands
    source: list[Line] = []  # what it was read from
    unplaced: bool = False  # its lines are like a character's, but have no stats

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))

    @property
    def held(self) -> str:
        """Why it cannot be used yet, if it cannot."""
        return next((doubt.text for doubt in self.questions if doubt.holds), self.problem)

    def ask(self, field: str, text: str, *choices: object, holds: bool = False, figure: tuple[str, ...] = ()) -> None:
        self.questions.append(Doubt(field, printable(text), choices, holds, figure))

    def quote(self, section: str, text: str) -> None:
        """Add a part of an export to the source. Those of one section share a line."""
        if self.source and (last := self.source[-1][1]).startswith(f"{section}: ") and len(last) < 200:
            self.source[-1] = (0, f"{last}; {text}")
        else:
            self.source.append((0, f"{section}: {text}"))


class Skipped(Struct, frozen=True):
    place: str
    text: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text} ({self.reason})"


class Reader:
    """Reads one paste or file. As it stands it reads a roster whose headings are the game's fields."""

    side: ClassVar[str] = "Crew"  # for those whom the source gives none
    expects: ClassVar[str] = "a roster with a Name column"
    headings: ClassVar[Mapping[str, str]] = {}  # more columns of a roster, with the key that `read_row` gets
    stat_columns: ClassVar[tuple[str, ...]] = ()  # keys of which a roster must have one; by default, any field

    def __init__(self, rules: CharacterHooks[Any]) -> None:
        self.rules = rules
        self.fields = {field.name: field for field in rules.fields}
        self.entries: list[Entry] = []
        self.skipped: list[Skipped] = []

    @property
    def found_anyone(self) -> bool:
        return not all(entry.unplaced for entry in self.entries)

    def claims(self, lines: Sequence[str], exports: Sequence[Any]) -> bool:
        """Whether it is plainly for this game, though an earlier one could read it too. It must be quick."""
        return False

    def read_text(self, lines: Sequence[Line]) -> None:
        """Put each line in the `source` of one entry, or skip it."""
        for number, line in lines:
            self.skip(f"line {number}", line)

    def read_json(self, data: Mapping[str, Any], place: str) -> bool:
        """False if it is not an export that this game knows."""
        return False

    def is_skill(self, heading: str) -> bool:
        """Whether a roster's column so headed holds the levels of a skill. They reach `read_row` among its skills."""
        return False

    def read_row(self, row: dict[str, str], place: str) -> None:
        """The cells of a roster's row that are not empty."""
        self.add(place, row)

    def add(self, place: str, fields: Mapping[str, Any]) -> Entry:
        if len(self.entries) >= MOST_COMBATANTS:
            raise Illegal(f"it has more than the limit of {MOST_COMBATANTS} characters. Import it in parts.")
        self.entries.append(Entry(place, dict(fields)))
        return self.entries[-1]

    def skip(self, place: str, text: str, reason: str = NOT_UNDERSTOOD) -> None:
        if len(self.skipped) >= MOST_SKIPPED:
            raise Illegal(f"more than {MOST_SKIPPED:,} things in it are not understood. Import only the characters.")
        if any(map(str.isalnum, text)):
            self.skipped.append(Skipped(printable(place), printable(text), printable(reason)))

    def skip_lines(self, lines: Sequence[Line], reason: str = NOT_UNDERSTOOD) -> None:
        if lines:
            self.skip(place_of(lines), " / ".join(text for _, text in lines), reason)

    def leave_unplaced(self, entry: Entry, stats: str) -> None:
        """For lines that must not go to the character above. A fight refuses the entry until it has its stats."""
        entry.unplaced = True
        entry.ask("name", f"No {stats} could be read in these lines, so they are kept apart. Whose are they?")

    def refusal(self, field: str, value: object) -> str:
        """What a scenario would say against this value; nothing if it is good."""
        try:
            self.fields[field].put(self.rules.combatant(id="", name=""), value)
        except Mistake as mistake:
            return str(mistake)
        return ""


def place_of(lines: Sequence[Line]) -> str:
    first, last = lines[0][0], lines[-1][0]
    return f"line {first}" if first == last else f"lines {first}-{last}"


def pieces(text: str) -> list[str]:
    """The items of a list, split at the commas, semicolons and bullets that are outside brackets."""
    found, depth = [""], 0
    for part in re.split(r"([,;•·|\t()\[\]])", text):
        if part in ("(", "["):
            depth += 1
        elif part in (")", "]"):
            depth = max(0, depth - 1)
        if not depth and len(part) == 1 and part in ",;•·|\t":
            found.append("")
        else:
            found[-1] += part
    return [piece for piece in (" ".join(piece.split()).strip(". ") for piece in found) if piece]


# An export is someone else's file, so any part of it may be missing, null or of another type.


def part(data: object, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, Mapping) else None
    return data


def text_at(data: object, *path: str) -> str:
    found = part(data, *path)
    return printable(str(found)[:200]) if isinstance(found, str | int | float) else ""


def number_at(data: object, *path: str) -> int | None:
    match = re.fullmatch(r"([+-]?\d{1,4})(\.0)?", text_at(data, *path))
    return int(match[1]) if match else None


def records_at(data: object, *path: str) -> list[Mapping[str, Any]]:
    found = part(data, *path)
    return [item for item in found if isinstance(item, Mapping)] if isinstance(found, list) else []

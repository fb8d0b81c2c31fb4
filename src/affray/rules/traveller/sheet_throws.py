"""Throws by skill and characteristic (throws.md, "Traveller")."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from affray.dice.notation import Roll
from affray.engine.checks import Check
from affray.engine.combatant import Combatant
from affray.engine.sheet_throws import SheetCheck, leading_names
from affray.errors import Ambiguous, Malformed
from affray.names import fold
from affray.rules.traveller.character import Traveller
from affray.rules.traveller.sheet import skill_key, spelled_right
from affray.rules.traveller.upp import DEX, END, NAMES
from affray.rules.traveller.wounds import PhysicalStats

IN_FULL = ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing")
_STATS = {fold(name): short for names in (NAMES, IN_FULL) for name, short in zip(names, NAMES, strict=True)}
AVERAGE = 7


def score_now(c: Traveller, stat: int) -> int:
    """With wounds and effects."""
    if stat > END:
        return c.sheet.upp[stat] if c.sheet.upp else 0
    return c.sheet.counted(stat, physical_score(c.body, stat))


def physical_score(body: Any, stat: int) -> int:
    """An animal's STR and END are half of the hits that would put it out, and its DEX is average."""
    if isinstance(body, PhysicalStats):
        return body.stats[stat]
    half: int = (body.hits + 1) // 2
    return AVERAGE if stat == DEX else half


class TravellerThrow(SheetCheck, frozen=True):
    """Classic's: 2D plus what is named, or 2D for a characteristic or less."""

    @property
    def by_stats_alone(self) -> bool:
        return self.roll.need is None and not self.contested and set(self.names) <= set(NAMES)

    @property
    def can_fail(self) -> bool:
        return self.roll.need is not None or self.by_stats_alone

    def figures(self, c: Traveller) -> dict[str, int]:
        own = {skill_key(name): name for name, _ in c.sheet.skills}
        return {
            own.get(skill_key(name), name): score_now(c, NAMES.index(name)) if name in NAMES else self.level(c, name)
            for name in self.names
        }

    def level(self, c: Traveller, skill: str) -> int:
        return c.sheet.level(skill) or 0

    def for_person(self, c: Combatant) -> Check:
        assert isinstance(c, Traveller)
        return self.from_figures(c, self.figures(c))

    def from_figures(self, c: Traveller, figures: Mapping[str, int]) -> Check:
        dice, brought = self.roll.count or 2, sum(figures.values()) + self.roll.plus
        if self.by_stats_alone:
            return Check(Roll(dice, need=max(0, brought), under=True), basis=self.basis_of(figures))
        return Check(replace(self.roll, count=dice, plus=brought), basis=self.basis_of(figures))


def leading_throw(
    kind: type[TravellerThrow], text: str, skills: Iterable[str], difficulties: Mapping[str, str]
) -> tuple[Check, str]:
    """`skills` are those whose misspellings are refused, and `difficulties` the edition's words for dice or targets."""
    for word, meaning in difficulties.items():
        text = re.sub(rf"(?i)(?<=\s){word}\b", meaning, text, count=1)
    written, roll, rest = leading_names(text)
    names = tuple(_STATS.get(fold(name), name) for name in written)
    spelled_right(tuple((name, 0) for name in names if name not in NAMES), (*skills, *NAMES, *IN_FULL))
    for name in set(names) - set(NAMES):
        if level := re.search(rf"{re.escape(name)}-(\d+)", text):
            raise Ambiguous(f"The level of {name} comes from the sheet. For a DM, leave a space: {name} -{level[1]}")
    if roll.under:
        raise Malformed("A characteristic alone is thrown for its score or less. Write any other target as 8+.")
    return kind(roll, names=names), rest

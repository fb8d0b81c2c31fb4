"""Tests by skill and attribute (throws.md, "Shadowrun")."""

from affray.dice.notation import MOST_DICE, Roll
from affray.engine.checks import Check
from affray.engine.combatant import Combatant
from affray.engine.sheet_throws import SheetCheck, leading_names
from affray.errors import Malformed
from affray.names import lookup
from affray.rules.sr6.characters.runner import Runner
from affray.rules.sr6.characters.sheet import ATTRIBUTES, SKILLS
from affray.rules.sr6.referee import PoolTest

LINKED = {
    skill: attribute
    for attribute, skills in {
        "Agility": ("Athletics", "Close Combat", "Exotic Weapons", "Firearms", "Stealth"),
        "Reaction": ("Piloting",),
        "Logic": ("Biotech", "Cracking", "Electronics", "Engineering"),
        "Intuition": ("Astral", "Outdoors", "Perception"),
        "Charisma": ("Con", "Influence"),
        "Magic": ("Conjuring", "Enchanting", "Sorcery"),
        "Resonance": ("Tasking",),
    }.items()
    for skill in skills
}
UNTRAINED = -1
SHEET_NAMES = {
    **{form: name.title() for name in ATTRIBUTES for form in (name[:3], name.title())},
    **{skill: skill for skill in SKILLS},
}


class SheetTest(SheetCheck, frozen=True):
    def for_person(self, c: Combatant) -> Check:
        assert isinstance(c, Runner)
        figures = {
            name: (c.sheet.rank(name) or UNTRAINED) if name in SKILLS else c.attribute(name.lower())
            for name in self.names
        }
        pool = max(1, min(sum(figures.values()) + self.roll.plus, MOST_DICE))
        return PoolTest(Roll(pool, need=self.roll.need), basis=self.basis_of(figures))


def sheet_figures(c: Runner) -> dict[str, int]:
    scores = {name.title(): score for name in ATTRIBUTES if (score := c.attribute(name))}
    return scores | {skill.name: c.sheet.rank(skill.name) for skill in c.sheet.skills}


def leading_sheet_test(text: str) -> tuple[Check, str]:
    written, roll, rest = leading_names(text)
    names = tuple(dict.fromkeys(lookup(name, SHEET_NAMES, "skill or attribute") for name in written))
    if roll.count or roll.under:
        raise Malformed("The sheet gives the dice. Add more as +2, and a threshold as (3).")
    if len(names) == 1 and names[0] in LINKED:
        names += (LINKED[names[0]],)
    return SheetTest(roll, names=names), rest

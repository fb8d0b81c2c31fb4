"""A caster's pools and ratings, and their drain."""

from functools import lru_cache

from affray.engine.attacks.steps import Harm
from affray.engine.attacks.volley import volley
from affray.engine.conditions import DEAD
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifiers, modifiers
from affray.engine.table import Table
from affray.errors import Inapplicable
from affray.names import fold, percent
from affray.rules.sr6.action_tests import pool_of, size, throw_for
from affray.rules.sr6.characters.monitors import Drained
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.characters.sheet import SORCERY, Sheet
from affray.rules.sr6.gear.tables import DamageValue
from affray.rules.sr6.magic.spells import TRADITIONS, Spell
from affray.rules.sr6.pools import dice, throw_pools
from affray.rules.sr6.soak import Aftermath, soaked
from affray.rules.sr6.statuses.moments import soak_dice

SPELLCASTING, COUNTERSPELLING = "Spellcasting", "Counterspelling"


@lru_cache(maxsize=1 << 8)
def _folded(sheet: Sheet) -> frozenset[str]:
    return frozenset(map(fold, sheet.spells))


def knows(spell: Spell, c: Runner) -> bool:
    return bool(c.sheet.spells) and fold(spell.name) in _folded(c.sheet)


def check_knows(spell: Spell, c: Runner) -> None:
    if not knows(spell, c):
        raise Inapplicable(f"{c.name} does not know {spell.name}.")


def known_spells(fight: ShadowFight, c: Runner) -> list[Spell]:
    """Those that the rules have."""
    return [spell for name in c.sheet.spells if (spell := fight.rules.spells.get(fold(name)))]


def is_sorcerer(c: Runner) -> bool:
    return bool(c.attribute("magic") and c.sheet.rank(SORCERY))


def tradition_attribute(c: Runner) -> str:
    """Ruling: with no tradition given, it is the better of the two."""
    return TRADITIONS.get(c.sheet.tradition) or max(TRADITIONS.values(), key=lambda name: c.attribute(name.lower()))


def sorcery_pool(c: Runner, specialization: str = SPELLCASTING) -> Modifiers:
    """Magic + Sorcery (sr6-magic.md, "Casting")."""
    narrow = [pair for skill in c.sheet.skills if skill.name == SORCERY for pair in skill.specializations]
    return pool_of(c, "Magic", SORCERY) + modifiers(*[pair for pair in narrow if fold(pair[0]) == fold(specialization)])


def drain_pool(fight: ShadowFight, c: Runner) -> Modifiers:
    return pool_of(c, "Willpower", tradition_attribute(c)) + soak_dice(fight, c, DamageValue(0, stun=True))


def drain_left(drain: int, hits: int, magic: int) -> DamageValue:
    """Stun, or Physical if it is above their Magic (sr6-magic.md, "Drain")."""
    boxes = soaked(drain, hits)
    return DamageValue(boxes, boxes <= magic)


def drain_outlook(fight: ShadowFight, c: Runner, drain: int) -> str:
    count = size(drain_pool(fight, c))
    throws = [(result.hits, chance) for result, chance in dice(count).outcomes] if count else [(0, 1.0)]
    left = [(drain_left(drain, hits, c.attribute("magic")), chance) for hits, chance in throws]
    some = sum([chance for damage, chance in left if damage.boxes])
    physical = sum([chance for damage, chance in left if not damage.stun])
    return f"Drain {drain}: {percent(some)} to take some" + (f", {percent(physical)} Physical." if physical else ".")


class Drain(Stage, frozen=True):
    """Hit or miss. Wounds do not shrink the pool (sr6-magic.md, "Drain")."""

    drain: int

    def sole_target(self) -> str:
        return self.who

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        c = fight[self.who]
        if not self.drain or not c.present or c.body.condition == DEAD:
            return ()
        throw = throw_for(self.who, drain_pool(fight, c), "soak", ("resisting drain {}", self.drain), self.drain)
        left = drain_left(self.drain, throw_pools([throw], table)[0].hits, c.attribute("magic"))
        if not left.boxes:
            return ()
        table.say("{@} suffers drain: {}.", self.who, str(left), kind="action", secret=self.who)
        return (volley(Harm(self.who, (Drained(left),))), Aftermath("", (self.who,)))

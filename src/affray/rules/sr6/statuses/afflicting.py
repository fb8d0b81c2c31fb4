"""The statuses that damage brings."""

from affray.engine.attacks.steps import Aside, Harm, Steps
from affray.engine.conditions import DEAD
from affray.engine.effects.bearing import make_changes
from affray.engine.effects.facts import count_of
from affray.engine.effects.rule import WOUND, Length, Rule
from affray.engine.options import switch_option
from affray.engine.table import Table
from affray.rules.sr6.characters.runner import PRONE, Runner, ShadowFight, armor_rating
from affray.rules.sr6.gear.tables import CHEMICAL, COLD, ELECTRICITY, FIRE, DamageValue

KNOCKDOWN = switch_option("knockdown", "on", "An attack that deals more boxes than Body knocks its target prone")

_STATUSES = {ELECTRICITY: "zapped", COLD: "chilled", FIRE: "burning", CHEMICAL: "corrosive"}
_DAMAGED_ARMOR = "damaged armor"


def stacks_of(fight: ShadowFight, c: Runner, status: str) -> int:
    return count_of(c.effects, (), fight.rules.effect_named(status).key)


def afflict(
    fight: ShadowFight, c: Runner, status: str, table: Table, level: int = 1, rounds: int = 0, by: str = ""
) -> None:
    """For its usual length, unless `rounds` is given."""
    rule = Rule(status, WOUND, amounts=(("stacks", level),), apply=(status,), lasts=Length(rounds) if rounds else None)
    fight.push(*make_changes(fight, c, (rule,), table, by))


class Afflict(Aside, frozen=True):
    status: str
    level: int = 0  # with none, it adds 1 to the level that they have
    rounds: int = 0

    def run(self, fight: ShadowFight, harm: Harm, table: Table) -> None:
        c = fight[harm.who]
        level = self.level or stacks_of(fight, c, self.status) + 1
        if c.body.condition != DEAD:
            afflict(fight, c, self.status, table, level, self.rounds, harm.by)


class KnockDown(Aside, frozen=True):
    def run(self, fight: ShadowFight, harm: Harm, table: Table) -> None:
        if (c := fight[harm.who]).standing and not (c.prone or c.gives_up(c.body)):
            afflict(fight, c, PRONE, table)


class DamageArmor(Aside, frozen=True):
    dv: int  # with the net hits

    def run(self, fight: ShadowFight, harm: Harm, table: Table) -> None:
        c = fight[harm.who]
        if 0 < armor_rating(c) - stacks_of(fight, c, _DAMAGED_ARMOR) < self.dv:
            afflict(fight, c, _DAMAGED_ARMOR, table)


def statuses_from(through: DamageValue, soaked: int, level: int, withstands: int) -> Steps:
    """What the boxes that got through bring with them (sr6-beyond-guns.md, "Damage types")."""
    element, steps = through.element, list[Aside]()
    if element == CHEMICAL or (element and through.boxes):
        steps.append(Afflict(_STATUSES[element], level))
    if element in (COLD, CHEMICAL):
        steps.append(DamageArmor(through.boxes + soaked))
    if 0 < withstands < through.boxes:
        steps.append(KnockDown())
    return tuple(steps)

"""Thrown blades (traveller-close-work.md, "Thrown blades")."""

from msgspec.structs import replace

from affray.engine.actions import Action, Plan
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifier
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable
from affray.rules.traveller.bands import CLOSE, REACH, SHORT
from affray.rules.traveller.character import Traveller, TravellerFight
from affray.rules.traveller.close_work.attempts import check_can_handle
from affray.rules.traveller.close_work.dropped import part_with
from affray.rules.traveller.close_work.handling import Arm, handling_of
from affray.rules.traveller.upp import STR

STRENGTH_TO_THROW = {"Dagger": 0, "Blade": 0, "Bayonet": 0, "Spear": 6, "Halberd": 8, "Pike": 9}
TO_HIT, WOUND_DICE = 18, 2


def strength_to_throw(arm: Arm) -> int | None:
    """None for a weapon that cannot be thrown."""
    return next((STRENGTH_TO_THROW[kind] for kind in arm.kinds if kind in STRENGTH_TO_THROW), None)


def _blade(fight: TravellerFight, actor: Traveller, action: Action) -> Arm:
    """The one named, or else the first that they carry."""
    if len(action.weapons) > 1:
        raise Illegal("Throw one weapon at a time.")
    for name in action.weapons or dict.fromkeys(fight.rules.weapon_names(actor).values()):
        if strength_to_throw(arm := handling_of(fight).arm(fight, actor, name)) is not None:
            return arm
    raise Inapplicable(
        f"The {action.weapons[0]} cannot be thrown." if action.weapons else f"{actor.name} has nothing to throw."
    )


def plan_throw(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    blade, target, handling = _blade(fight, actor, action), fight[action.targets[0]], handling_of(fight)
    check_can_handle(fight, actor)
    if actor.sheet.upp[STR] < (needed := strength_to_throw(blade) or 0):
        raise Illegal(f"It takes STR {needed} to throw the {blade.name}.")
    if not REACH[CLOSE] < fight.ground.distance(actor, target) <= REACH[SHORT]:
        raise Illegal(f"A blade is thrown at someone from {REACH[CLOSE]:g} to {REACH[SHORT]:g} m away.")
    attack, planned = handling.plan_throw(fight, actor, target, replace(action, weapons=(blade.name,)))
    stages = (*handling.provoked(fight, actor, target.id), ThrowBlade(actor.id, target.id, blade.name, attack))
    return replace(planned, stages=stages, cost=f"the {blade.name}")


class ThrowBlade(Stage, frozen=True):
    """Ruling: hit or miss, it ends up where the target stands."""

    target: str
    blade: str
    attack: Stage

    def adjusted(self, modifier: Modifier) -> Stage | None:
        attack = self.attack.adjusted(modifier)
        return attack and replace(self, attack=attack)

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        actor = fight[self.who]
        if not handling_of(fight).goes_ahead(fight, actor, table):
            table.say("{@} never makes the attack.", self.who)
            return ()
        following = self.attack.run(fight, table)
        part_with(fight, actor, self.blade, fight[self.target].place)
        return following

"""Disarming, and weapons on the ground (traveller-close-work.md, "Weapons on the ground")."""

from itertools import count
from typing import Any

from affray.engine.actions import Action, Plan
from affray.engine.characters.roster import stem
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import modifiers
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable, Malformed
from affray.ground import Place, Point
from affray.names import listed, lookup
from affray.rules.traveller.character import Dropped, Traveller, TravellerFight
from affray.rules.traveller.close_work.attempts import Attempt, check_can_handle, plan_attempt
from affray.rules.traveller.close_work.handling import HANDS, handling_of

DISARMING = -3
_MELEE_REACH = 5.0  # metres; no edition's blows go farther


def _is_armed(fight: TravellerFight, c: Traveller) -> bool:
    return bool(c.sheet.upp) and handling_of(fight).arm(fight, c).name != HANDS


def check_armed(fight: TravellerFight, actor: Traveller, c: Traveller) -> None:
    """A refusal must not tell a player what an NPC carries."""
    if not (_is_armed(fight, c) or (actor.role == "pc" and c.role != "pc")):
        raise Inapplicable(f"{c.name} has no weapon in hand.")


def plan_disarm(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    check_can_handle(fight, actor)
    target = fight[action.targets[0]]
    if fight.ground.distance(actor, target) > _MELEE_REACH:
        raise Inapplicable(f"{target.name} is out of reach.")
    check_armed(fight, actor, target)
    attack = handling_of(fight).melee_check(fight, actor, target, action, modifiers(("disarming", DISARMING)))
    return plan_attempt(fight, Attempt(actor.id, target.id, "disarm", attack, Drop(target.id)))


def part_with(fight: TravellerFight, c: Any, name: str, place: Place) -> bool:
    """Leave that weapon on the ground there, if they still have it."""
    if not (carried := next((each for each in c.weapons if each.name == name), None)):
        return False
    rest = tuple([each for each in c.weapons if each is not carried])
    c.weapons = handling_of(fight).left_with(fight, rest) if carried is c.weapons[0] else rest
    c.dropped += (Dropped(carried, place),)
    c.stop_watching()
    return True


class Drop(Stage, frozen=True):
    """What is in their hand falls where they stand."""

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        c = fight[self.who]
        name = handling_of(fight).arm(fight, c).name
        if _is_armed(fight, c) and part_with(fight, c, name, c.place):
            table.say("{@} drops the {}.", self.who, name, kind="action")
        else:
            table.say("{@} has no weapon to drop.", self.who, kind="action")
        return ()


def within_reach(fight: TravellerFight, actor: Traveller) -> list[tuple[Traveller, Dropped]]:
    """Each weapon with its owner, the actor's own first."""
    ground, touch = fight.ground, handling_of(fight).touch
    return [
        (owner, dropped)
        for owner in sorted(fight.people.values(), key=lambda c: c.id != actor.id)
        for dropped in owner.dropped
        if ground.gap(spot := Point(dropped.place), actor) <= touch and ground.sees(spot, actor)
    ]


def plan_pick_up(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    if not (lying := within_reach(fight, actor)):
        raise Inapplicable("No weapon lies within touch.")
    check_can_handle(fight, actor)
    by_name = {dropped.weapon.name: (owner, dropped) for owner, dropped in reversed(lying)}
    try:
        owner, dropped = lookup(action.note, by_name, "weapon", prefix=True) if action.note else lying[0]
    except Malformed:
        raise Illegal(f"Only the {listed(by_name)} can be picked up here.") from None
    others = [name for name in by_name if name != dropped.weapon.name]
    remark = f" Name the {listed(others, 'or')} to pick that up instead." if others else ""
    return Plan((PickUp(actor.id, owner.id, dropped),), remark=f"The {dropped.weapon.name} is within touch.{remark}")


class PickUp(Stage, frozen=True):
    owner: str
    dropped: Dropped

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        actor: Any = fight[self.who]
        owner, carried = fight[self.owner], self.dropped.weapon
        index = owner.dropped.index(self.dropped)
        owner.dropped = owner.dropped[:index] + owner.dropped[index + 1 :]
        # A second of a kind needs a name of its own, or it could never be drawn.
        taken = {each.name for each in (*actor.weapons, *(dropped.weapon for dropped in actor.dropped))}
        if carried.name in taken:
            name = next(name for n in count(2) if (name := f"{stem(carried.name)} {n}") not in taken)
            carried = handling_of(fight).renamed(carried, name)
        actor.draw(carried)
        table.say("{@} picks up the {}.", self.who, self.dropped.weapon.name, kind="action")
        return ()

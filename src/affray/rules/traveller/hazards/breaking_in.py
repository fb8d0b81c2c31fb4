"""Forcing a door, and making a hole (traveller-gear.md, "Forcing and breaching")."""

from affray.dice.notation import Roll
from affray.dice.readings import total
from affray.engine.actions import Action, Plan, come_out_of_hiding
from affray.engine.checks import Check, chance_words
from affray.engine.effects.facts import forbidden, forbidding
from affray.engine.effects.rule import ATTACKING
from affray.engine.fight import Stage, Stages
from affray.engine.maps.doors import OPEN, WorkDoor, map_of
from affray.engine.modifiers import itemize, modifiers, net
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable, Incomplete
from affray.names import counted, percent
from affray.rules.traveller.character import Traveller, TravellerFight
from affray.rules.traveller.close_work.attempts import a_try_at
from affray.rules.traveller.close_work.handling import Arm, handling_of
from affray.rules.traveller.gear.harms import BEAM, BLAST
from affray.rules.traveller.hazards.barriers import (
    BARRIER,
    LOCKED,
    UNPOWERED,
    Barrier,
    barrier_meant,
    clear_away,
    door_of,
    keep_damage,
    squares_to,
)
from affray.rules.traveller.hazards.protection import suit_of
from affray.rules.traveller.sheet_throws import score_now
from affray.rules.traveller.upp import DEX, STR

FORCE, BREACH = "force", "breach"
_ARMS_LENGTH = 1.5  # squares


def check_opens(fight: TravellerFight, actor: Traveller, action: Action, planned: Plan) -> None:
    """Refuse to `open` a door that is stuck."""
    if action.name != OPEN or not fight.effects:
        return
    doors = [door_of(fight, stage.door) for stage in planned.stages if isinstance(stage, WorkDoor)]
    if not fight.ground.mapped and any(active.effect.table(BARRIER).get("door") for active in fight.effects):
        doors = [barrier_meant(fight, actor, action)]
    for door in doors:
        if door.stuck:
            raise Illegal(f"{door.name.capitalize()} is {door.stuck}. Force it, or breach it.")


def _forcing(fight: TravellerFight, c: Traveller, door: Barrier, dm: int) -> Check:
    strength = score_now(c, STR)
    if need := door.figure("valve"):
        dms = modifiers(
            ("STR", 1 if strength >= 10 else 0),
            ("DEX", 2 if score_now(c, DEX) >= 10 else 0),
            (UNPOWERED, 2 if UNPOWERED in door.states else 0),
            ("vacc suit", -3 if suit_of(c) == "Vacc Suit" else 0),
            (LOCKED, -8 if LOCKED in door.states else 0),
        )
        check = Check(Roll(2, net(dms) + dm, need=need), basis=itemize(dms) if dms else "")
    else:
        check = Check(Roll(2, need=max(0, strength + dm), under=True), basis=f"STR {strength}")
    return check.thrown_by(fight, c.id)


def _check_within_reach(actor: Traveller, barrier: Barrier) -> None:
    if barrier.part and squares_to(actor.place, barrier.part) > _ARMS_LENGTH:
        raise Illegal(f"{actor.name} is not next to {barrier.name}.")


def plan_force(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    try:
        door = barrier_meant(fight, actor, action)
    except Incomplete:
        raise Inapplicable(f"{actor.name} is next to no closed door.") from None
    if not (door.figure("strength") or door.figure("valve")):
        raise Inapplicable(f"{door.name.capitalize()} cannot be forced.")
    _check_within_reach(actor, door)  # first, so that nobody learns from afar whether it is locked
    if door.part and not door.stuck:
        raise Inapplicable(f"{door.name.capitalize()} opens without forcing.")
    handling_of(fight).check_free(actor)
    if door.jammed:
        raise Illegal(f"{door.name.capitalize()} is jammed.")
    check = _forcing(fight, actor, door, action.dm)
    if not check.chance:
        raise Illegal(f"{actor.name} cannot force {door.name} ({check}).")
    return Plan((Force(actor.id, action),), cost=a_try_at(check))


def _still_there(fight: TravellerFight, who: str, action: Action) -> Barrier | None:
    """The referee may have changed the map while the dice were asked for."""
    try:
        return barrier_meant(fight, fight[who], action)
    except Illegal:
        return None


class Force(Stage, frozen=True):
    action: Action

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        if not (door := _still_there(fight, self.who, self.action)):
            return ()
        check = _forcing(fight, fight[self.who], door, self.action.dm)
        needs = ("{}, {}", str(check), chance_words(check)) if table.logs else ()
        throw = Throw(self.who, check.dice(), "forcing", ("forcing {}", door.name), check.verdict, needs)
        gives = table.judge(throw, check.passes)
        table.say("{@} {} {}.", self.who, "forces" if gives else "fails to force", door.name, kind="action")
        if not gives:
            return ()
        if door.part:
            fight.ground = map_of(fight).with_doors((door.number,), opened=True)
        else:
            clear_away(fight, door)
        stages: Stages = fight.rules.reactions(fight, fight[self.who], "move")
        return stages


def _share(barrier: Barrier, arm: Arm) -> float:
    """Ruling: energy weapons and explosives count fully, and everything else as bullets."""
    return 1.0 if arm.harm in (BEAM, BLAST) else barrier.figure("bullets") / 100


def plan_breach(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    barrier, handling = barrier_meant(fight, actor, action), handling_of(fight)
    arm = handling.arm(fight, actor, "".join(action.weapons[:1]))
    handling.check_free(actor)
    if effect := forbidding(fight, actor, ATTACKING):
        raise forbidden(actor, "attack", effect)
    if not arm.gun:
        _check_within_reach(actor, barrier)
    if not ((arm.damage.count or arm.damage.plus) and (share := _share(barrier, arm))):
        raise Illegal(f"{arm.name} can do nothing to {barrier.name}.")
    remark = f"It deals {arm.damage} to {barrier.name}" + (
        f", of which {percent(share)} counts." if share != 1 else "."
    )
    return Plan((Breach(actor.id, action),), cost="1 shot" if arm.gun else "", remark=remark)


class Breach(Stage, frozen=True):
    """Ruling: it hits without a throw, for plain dice that add up."""

    action: Action

    def run(self, fight: TravellerFight, table: Table) -> Stages:
        if not (barrier := _still_there(fight, self.who, self.action)):
            return ()
        actor, handling = fight[self.who], handling_of(fight)
        arm = handling.arm(fight, actor, "".join(self.action.weapons[:1]))
        dice, why = arm.damage.count, ("the damage to {}", barrier.name)
        pips = table.throw(Throw(self.who, total(dice), "damage", why)) if dice else 0
        points = round((pips + arm.damage.plus) * _share(barrier, arm), 2)
        come_out_of_hiding(actor, table)
        if arm.gun:
            handling.fire_once(fight, actor, arm.name, table)
        damage, whole = round(barrier.damage + points, 2), fight.rules.in_own_points(barrier.figure("points"))
        dealt = counted(1, "point") if points == 1 else f"{points:g} points"
        table.say("{@} attacks {} ({}): {}.", self.who, barrier.name, arm.name, dealt, kind="action")
        if damage < whole:
            keep_damage(fight, barrier, damage)
            table.say("It has taken {} of {}.", f"{damage:g}", whole, secret=REFEREE)
        else:
            clear_away(fight, barrier)
            table.say("{} gives way.", barrier.name.capitalize(), kind="action")
        return ()

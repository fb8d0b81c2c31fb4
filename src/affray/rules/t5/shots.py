"""A shot: the fire modes, the task's figures, throwing it, and declaring it. The hit is in `wounds`."""

from functools import lru_cache

from msgspec.structs import replace

from affray.engine.actions import Action, Plan, referees_dm
from affray.engine.attacks.steps import Aside, AttackStep, Harm, Step, Steps
from affray.engine.attacks.volley import volley
from affray.engine.effects.attack_rules import AttackRules, attack_rules
from affray.engine.effects.facts import forbidden, forbidding
from affray.engine.modifiers import Modifier, Modifiers, modifiers, net
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.tactician import View
from affray.engine.words import Words
from affray.errors import Illegal, Inapplicable
from affray.rules.t5.ammunition import EmptyMagazines, ammo_cost_of
from affray.rules.t5.attacks import Attack, Shot, check_range, chosen_weapon, house_rules, move_after, preview, speed_of
from affray.rules.t5.fighter import Fighter
from affray.rules.t5.gear.tables import BEAMS, Weapon, band_at, spell_effects
from affray.rules.t5.options import T5Fight, T5Rules
from affray.rules.t5.side_effects import for_the_referee, hit_with, immunities
from affray.rules.t5.tasks import AmmoCost, Result, is_hard, task
from affray.rules.t5.wounds import Hit, why_harmless
from affray.rules.traveller.grenades.charge import dimmed
from affray.rules.traveller.upp import DEX
from affray.values import Value


class Mode(Value, frozen=True, cache_hash=True):
    """A row of the table of fire modes (t5.md, "Shots")."""

    name: str
    title: str
    difficulty: int
    extra: int  # dice of damage
    speed: int  # the fastest that the firer may move
    automatic: bool = False

    def suits(self, weapon: Weapon) -> bool:
        return weapon.auto or not self.automatic

    def allows(self, speed: int) -> bool:
        return speed <= self.speed


AIMED = Mode("aimed", "AimedFire", difficulty=0, extra=0, speed=0)
AUTO = Mode("autofire", "AutoFire", difficulty=1, extra=2, speed=1, automatic=True)
SNAP = Mode("snap", "SnapFire", difficulty=2, extra=1, speed=2)
MODES = {mode.name: mode for mode in (AIMED, AUTO, SNAP)}


class Target(View, frozen=True):
    """What a shot reads of its target."""

    size: int
    speed: int
    evading: bool
    cover: int
    unaware: bool
    house: AttackRules


def as_target(fight: T5Fight, firer: Fighter, target: Fighter, unaware: bool = False) -> Target:
    # Ruling: anyone surprised, or shot at from hiding, is unaware.
    unaware = unaware or fight.surprised(target) or firer.hidden
    speed, evading = target.motion
    return Target(target.size, speed, evading, fight.cover(firer, target), unaware, attack_rules(fight, firer, target))


@lru_cache(maxsize=1 << 14)
def shot(dexterity: int, skill: int, mode: str, targets: int, band: int, target: Target, dms: Modifiers) -> Shot:
    """R dice and the mode's, against DEX + skill + Size - R (t5.md, "Shots").

    Each target after the first adds a die (t5.md, "Multiple targets").
    """
    dice = modifiers(("range", max(1, band)), (mode, MODES[mode].difficulty), (f"{targets} targets", targets - 1))
    if is_hard(net(dice), skill):  # Ruling: This Is Hard is tested once, after all other dice, and knowledge counts.
        dice += modifiers(("This Is Hard", 1))
    parts = modifiers(
        ("DEX", dexterity),
        ("skill", skill),
        ("Size", target.size),
        ("range", -band),
        ("speed", -target.speed),
        ("evading", -1 if target.evading else 0),
        ("cover", -target.cover),
        ("unaware", 1 if target.unaware else 0),
    )
    parts += dms
    return Shot(net(dice), net(parts), dice, parts)


def weapon_hit(rules: T5Rules, victim: Fighter, weapon: Weapon, mode: Mode) -> Hit:
    return hit_with(rules, weapon, victim.armor, victim.role, immunities(victim), 0, mode.extra)


class FireTask(AttackStep, frozen=True):
    """The task against one target. Doubles empty magazines, hit or miss (t5.md, "Ammo dice")."""

    weapon: Weapon
    shot: Shot
    hit: Hit
    ammo_cost: AmmoCost = ()
    stops: bool = False  # it is suppression, so a target who is hit and down loses their attack

    def adjusted(self, modifier: Modifier) -> Step:
        return replace(self, shot=self.shot.with_dm(modifier))

    def follow(self, harm: Harm, rules: T5Rules, table: Table) -> Steps:
        result = table.throw(task_throw(harm, self.shot, self.ammo_cost, table, self.hit.reads_total))
        emptied = (EmptyMagazines(self.weapon.name, result.magazines),) if result.magazines else ()
        if not result.success:
            return emptied
        if table.logs and (unjudged := for_the_referee(rules, self.weapon)):
            table.say("{} on {@} is for the referee to judge.", spell_effects(unjudged), harm.who)
        hit = self.hit.thrown(result.pips, self.shot.target_number)
        return (*emptied, hit, LoseAttack()) if self.stops else (*emptied, hit)


def task_throw(harm: Harm, shot: Shot, ammo_cost: AmmoCost, table: Table, totaled: bool) -> Throw[Result]:
    def tell(result: Result) -> Words:
        doubles = "; doubles on the ammo dice" if result.magazines else ""
        return ("{}{}", shot.verdict(harm.who, result, "a hit", "a miss"), doubles)

    ammo = ", ammo dice first" if shot.dice > 2 else ", both ammo dice"
    if shot.dice == 1:
        ammo = " on the first die; the second is for ammunition only"
    needs = ("{}{}", shot.needs(harm.who), ammo if ammo_cost else "") if table.logs else ()
    dice = task(shot.dice, shot.target_number, ammo_cost, table.logs or totaled)
    return Throw(harm.by, dice, "attack", ("the attack on {@}", harm.who) if harm.who else harm.label, tell, needs)


class LoseAttack(Aside, frozen=True):
    def run(self, fight: T5Fight, harm: Harm, table: Table) -> None:
        # Ruling: to survive suppression is not to be down.
        fight[harm.who].stopped = fight[harm.who].down


def ready_gun(actor: Fighter, action: Action, mode: Mode) -> Weapon:
    carried = chosen_weapon(actor, action, actor.in_hand)
    weapon = carried.weapon
    if not weapon.is_gun:
        raise Inapplicable(f"{actor.name} has no gun in hand.")
    if carried.empty:
        raise Illegal(f"The {weapon.name} is out of ammunition.")
    if not mode.suits(weapon):
        raise Inapplicable(f"The {weapon.name} fires single shots.")
    if not mode.allows(speed_of(actor, action)):
        raise Illegal(f"{mode.title} allows {'no more than a walk' if mode.speed else 'no move'}.")
    return weapon


def fire_task(fight: T5Fight, firer: Fighter, weapon: Weapon, mode: Mode, target: Fighter, action: Action) -> FireTask:
    """Against one of the action's targets."""
    band = band_at(fight.ground.distance(firer, target))
    seen = as_target(fight, firer, target, "unaware" in action.words)
    house = house_rules(fight.rules, seen.house, mode.name, weapon, band)
    dms = house.attack_dms + referees_dm(action)
    skill = firer.skill(weapon)
    hit = weapon_hit(fight.rules, target, weapon, mode)
    if weapon.knowledge == BEAMS and house:
        hit = replace(hit, dice=dimmed(hit.dice, house))
    return FireTask(
        weapon,
        shot(firer.score(DEX), skill, mode.name, len(action.targets), band, seen, dms),
        hit.under(house),
        ammo_cost_of(fight.rules, weapon, skill, mode is AIMED),
    )


def plan_fire(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    mode = AUTO if action.name == "auto" else MODES[action.name]
    weapon = ready_gun(actor, action, mode)
    if actor.effects and (effect := forbidding(fight, actor, mode.name)):  # whichever word stood for the mode
        raise forbidden(actor, f"use {mode.title}", effect)
    if len(set(action.targets)) < len(action.targets):
        raise Illegal("Name each target once.")
    harms, attacks, remarks = [], [], []
    for who in action.targets:  # Ruling: one task for each, with all the dice and its own ammo dice.
        target = fight[who]
        check_range(fight, actor, weapon, target)
        fire = fire_task(fight, actor, weapon, mode, target, action)
        harms.append(Harm(who, (fire,), actor.id))
        attacks.append(preview(who, fire.shot))
        remarks.append(why_harmless(fire.hit, target, mode.title))
    attack = Attack(actor.id, mode.title, weapon, tuple(attacks), volley(*harms), " ".join(filter(None, remarks)))
    return Plan((attack, *move_after(fight, actor, action)), attacks=attack.attacks, remark=attack.remark)

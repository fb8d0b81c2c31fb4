"""Classic's part in close work (traveller-close-work.md, "Each edition's throw")."""

from typing import Any

from msgspec.structs import replace

from affray.dice.notation import Roll
from affray.engine.actions import Action, Plan
from affray.engine.checks import Check
from affray.engine.combatant import Body
from affray.engine.conditions import HURT
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifiers, modifiers, net
from affray.engine.table import Table
from affray.rules.classic.attack import (
    DRAWING,
    EVASION,
    Attack,
    attacker_of,
    chosen_weapon,
    defender_of,
    is_heard,
    skill_dm,
    swing,
)
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.display.previews import previews
from affray.rules.classic.fighter import Fighter, Person, free_to_act
from affray.rules.classic.rounds import Aftermath, end_surprise, loses_action
from affray.rules.classic.shot import TO_HIT, Shot
from affray.rules.traveller.attacking import use_weapon
from affray.rules.traveller.bands import BANDS, SHORT
from affray.rules.traveller.close_work import thrown
from affray.rules.traveller.close_work.handling import Arm, AttackCheck, Handling
from affray.rules.traveller.gear.harms import BLADE, BLUNT_WEAPONS
from affray.rules.traveller.hazards.vacuum import in_vacuum
from affray.rules.traveller.upp import DEX


def _for_eight(dms: Modifiers) -> AttackCheck:
    return AttackCheck(Check(Roll(2, net(dms), need=TO_HIT)), dms)


class ClassicHandling(Handling[Fighter]):
    def check_free(self, actor: Fighter) -> None:
        free_to_act(actor)

    def goes_ahead(self, fight: ClassicFight, actor: Fighter, table: Table) -> bool:
        return not loses_action(actor, table) and fight.rules.able(fight, actor)

    def aftermath(self, actor: str, target: str) -> Stages:
        return (Aftermath("", (target,), actor),)

    def melee_check(
        self, fight: ClassicFight, actor: Fighter, target: Fighter, action: Action, dms: Modifiers
    ) -> AttackCheck:
        seen = defender_of(fight, actor, target, True)
        seen = replace(seen, house=seen.house.knowing(action=action.name))
        if action.name == "coup":
            shot = swing(fight, actor, action, seen, fresh=True).shots[0][1]
        else:
            shot = swing(fight, actor, action, replace(seen, armor=(), armor_dm=False)).shots[0][1]
        whole, secret = shot.modifiers + dms, shot.defender.guard or shot.defender.armor_dm
        return replace(
            _for_eight(whole), overt=_for_eight(tuple(dm for dm in whole if not dm.private)) if secret else None
        )

    def plan_throw(self, fight: ClassicFight, actor: Fighter, target: Fighter, action: Action) -> tuple[Stage, Plan]:
        """The total counts as 10 less, so that 18 is the usual 8 and the rest of a hit reads it as usual."""
        by = attacker_of(fight, actor, chosen_weapon(fight, actor, action), action)
        seen = replace(defender_of(fight, actor, target, False), armor_dm=False)
        weapon = by.carried.weapon
        house = seen.house.declared(action.name, weapon.name, BANDS[SHORT], melee=False).knowing(harm=BLADE)
        dms = modifiers(
            ("DEX", by.sheet.counted(DEX)),
            ("thrown", TO_HIT - thrown.TO_HIT),
            skill_dm(by.sheet, weapon),
            ("evading", EVASION[SHORT] if seen.evading else 0),
            ("drawing", DRAWING if by.drawing else 0),
        )
        dms += house.attack_dms + by.extra
        shot = Shot(dms, net(dms), weapon.profiles[0], thrown.WOUND_DICE, (), seen, house=house.once_declared)
        attack = Attack(actor.id, "throws", by.carried, 0, ((target.id, shot),))
        return attack, Plan((), attacks=previews(attack.shots))

    def arm(self, fight: ClassicFight, c: Fighter, name: str = "") -> Arm:
        carried = chosen_weapon(fight, c, Action("", weapons=(name,) if name else ()))
        weapon, kinds = carried.weapon, (carried.weapon.name, carried.weapon.like)
        pistol = "pistol" in weapon.profiles[0].traits
        dice = max(
            [profile.dice for profile in weapon.profiles if profile.ammo == carried.ammo and not carried.empty],
            default=0,
        )
        lethal = dice > 0 and not weapon.is_grenade
        blunt, harm = not BLUNT_WEAPONS.isdisjoint(kinds), weapon.harm(carried.ammo)
        return Arm(carried.name, kinds, weapon.is_gun, pistol, blunt, lethal, harm, Roll(dice), weapon.skill)

    def fire_once(self, fight: ClassicFight, actor: Fighter, gun: str, table: Table) -> None:
        carried = chosen_weapon(fight, actor, Action("", weapons=(gun,)))
        rounds = min(p.rounds for p in carried.weapon.profiles if p.ammo == carried.ammo)
        use_weapon(actor, gun, rounds, actor.target, table, draws=not carried.weapon.is_grenade)
        if is_heard(carried) and not in_vacuum(fight, actor):
            end_surprise(fight, table)

    def left_with(self, fight: ClassicFight, weapons: tuple[Any, ...]) -> tuple[Any, ...]:
        """Another weapon must still be drawn."""
        return (fight.rules.hands, *weapons) if weapons and fight.rules.hands not in weapons else weapons

    def woken(self, body: Any) -> Body:
        woken: Body = body.with_condition(HURT)
        return replace(woken, failed_stun_check=body.failed_stun_check) if isinstance(woken, Person) else woken

"""Classic's part in grenades (traveller-grenades.md, "Classic")."""

from functools import partial
from math import ceil
from typing import Self

from msgspec.structs import replace

from affray.dice.readings import total
from affray.engine.actions import Action, Plan, Preview
from affray.engine.areas.bursts import Burst, cover_from
from affray.engine.attacks.steps import Harm, Step
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifier, modifiers, net
from affray.engine.table import Table
from affray.errors import Illegal
from affray.rules.classic.attack import (
    SetOffWatchers,
    attacker_of,
    defender_of,
    group_shot,
    gun_shots,
    is_heard,
    one_shot,
)
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.display.previews import previews
from affray.rules.classic.fighter import Fighter
from affray.rules.classic.gear.carried import CarriedWeapon
from affray.rules.classic.hit import AttackThrow, HitLocation, armor_dms
from affray.rules.classic.options import LAUNCHER_SCATTER
from affray.rules.classic.rounds import Aftermath, end_surprise
from affray.rules.classic.shot import TO_HIT, Attacker, Firing, Shot
from affray.rules.traveller.attacking import use_weapon
from affray.rules.traveller.called_shots import CALLS
from affray.rules.traveller.grenades.charge import (
    GRENADE,
    LAUNCHER,
    THROW,
    Charge,
    Grenadier,
    Landing,
    Rings,
    classic_rings,
    dice_in,
)
from affray.rules.traveller.sheet import Sheet

STEADY = "steady"  # the thrower gives up evading, for +1


class ClassicCharge(Charge, frozen=True):
    by: Attacker
    firing: Firing
    shot: Shot  # at the target or the spot
    evades: bool

    def blast(self) -> Rings:
        return classic_rings(self.firing.profile.dice)

    def preview(self, target: str) -> Preview:
        return previews(((target, self.shot),))[0]

    def adjusted(self, modifier: Modifier) -> Self:
        shot = replace(self.shot, modifiers=(*self.shot.modifiers, modifier), dm=self.shot.dm + modifier.value)
        return replace(self, by=replace(self.by, extra=(*self.by.extra, modifier)), shot=shot)

    def use(self, fight: ClassicFight, who: str, table: Table) -> int | None:
        actor = fight[who]
        if self.evades:
            actor.evading, actor.still = True, False
        magazine = use_weapon(actor, self.name, 1, actor.target, table, draws=self.firing.action != THROW)
        if fight.surprise and is_heard(self.by.carried):
            end_surprise(fight, table)
        return magazine.loaded if magazine else None

    def throw(self, fight: ClassicFight, harm: Harm, table: Table) -> Landing:
        return table.judge(
            AttackThrow(self.shot).throw(harm, fight.rules, table), partial(self._landing, bool(harm.who))
        )

    def _landing(self, at_someone: bool, thrown: tuple[int, bool]) -> Landing:
        shot, (pips, doubles) = self.shot, thrown
        made = pips + shot.dm
        if made >= TO_HIT:
            return Landing(hit=(HitLocation(shot, made, doubles),) if at_someone else ())
        armor = net(armor_dms(shot.profile, shot.defender, None)[0]) - shot.profile.column("none")
        # Ruling: a miss that is due only to armor stays put.
        return Landing(spares=True) if shot.defender.armor_dm and made - armor >= TO_HIT else Landing(TO_HIT - made)

    def on_victim(
        self, fight: ClassicFight, actor: Fighter, victim: Fighter, burst: Burst, ring: int, scattered: bool
    ) -> Step:
        """The action's DMs, the victim's own defenses, and cover judged from the burst."""
        rules, band = fight.rules, self.shot.defender.band
        seen = replace(defender_of(fight, actor, victim, False), band=band, cover=cover_from(fight, burst, victim))
        shot = gun_shots(rules, self.by, self.firing, seen, "", True)[0]
        beside = None if scattered else group_shot(rules, self.by, self.firing, seen, victim.role == "grunt")
        group = beside.group if beside and not beside.thrown else ""
        return AttackThrow(replace(shot, dice=dice_in(shot.dice, ring), group=group))

    def preview_of(self, victim: str, step: AttackThrow) -> Preview:
        return previews(((victim, step.shot),))[0]

    def on_target(self) -> Step:
        return AttackThrow(self.shot)

    def chance_to_land(self, fight: ClassicFight) -> float:
        return sum([chance for pips, chance in total(2).outcomes if not self._landing(False, (pips, False)).missed_by])


class ClassicGrenadier(Grenadier[Fighter]):
    def kind(self, fight: ClassicFight, carried: CarriedWeapon) -> str:
        """A launcher's other rounds are bullets."""
        for profile in carried.weapon.profiles:
            if profile.ammo == carried.ammo:
                if LAUNCHER in profile.traits:
                    return LAUNCHER if fight.rules.option(LAUNCHER_SCATTER) else ""
                return GRENADE if GRENADE in profile.traits else ""
        return ""

    def wounds(self, carried: CarriedWeapon) -> bool:
        return any(profile.dice for profile in carried.weapon.profiles if profile.ammo == carried.ammo)

    def stand_in(self, actor: Fighter, burst: Burst) -> Fighter:
        return replace(super().stand_in(actor, burst), armor=(), watch=None)

    def charge(
        self, fight: ClassicFight, actor: Fighter, carried: CarriedWeapon, mark: Fighter, action: Action
    ) -> Charge:
        by, seen = attacker_of(fight, actor, carried, action), defender_of(fight, actor, mark, False)
        if not mark.id:
            seen = replace(seen, cover=0, armor_dm=False)
        profile = next(each for each in carried.weapon.profiles if each.ammo == carried.ammo)
        if action.word(("auto",)):
            raise Illegal(f"{carried.name} has no automatic fire.")
        if GRENADE in profile.traits:
            if action.word((*CALLS, "walking")):
                raise Illegal("A grenade is never called, and any walk comes before it.")
            # Ruling: it takes no skill and no drawing.
            extra = modifiers(("not evading", 1 if STEADY in action.words else 0)) + by.extra
            by, way = (
                replace(by, sheet=Sheet(upp=by.sheet.upp, shift=by.sheet.shift), drawing=False, extra=extra),
                THROW,
            )
        else:
            way = self._way_of_firing(fight, actor, action, seen.band)
        firing = Firing(way, profile, 1)
        shot = gun_shots(fight.rules, by, firing, seen, action.word(CALLS), True)[0]
        if not mark.id:  # a spot's lack of armor is no secret
            shot = replace(shot, modifiers=tuple([replace(dm, private=False) for dm in shot.modifiers]))
        return ClassicCharge(
            carried.name, carried.weapon.cloud, by, firing, shot, way == THROW and STEADY not in action.words
        )

    def _way_of_firing(self, fight: ClassicFight, actor: Fighter, action: Action, band: int) -> str:
        still = not actor.turn.moved and "walking" not in action.words
        if action.name == "aimed" and not still:
            raise Illegal("Aiming takes the whole round, with no move.")
        return one_shot(fight.rules, band, still=still)

    def plan_around(self, fight: ClassicFight, actor: Fighter, action: Action, lob: Stage) -> Plan:
        return Plan((SetOffWatchers(actor.id), lob), ends_turn="walking" not in action.words or actor.turn.moved)

    def aftermath(self, actor: str, victims: tuple[str, ...]) -> Stages:
        return (Aftermath("", victims, actor),)

    def to_drop(self, fight: ClassicFight, c: Fighter) -> int:
        points: int = ceil(c.body.points_left * (1 if c.animal else fight.rules.share_to_drop))
        return points

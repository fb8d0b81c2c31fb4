"""Smoke and gas. A cloud is an effect on an area, and it is gas if it has a rule of the moment `gas`."""

from msgspec.structs import replace

from affray.engine.areas.bursts import Burst
from affray.engine.areas.landing import tell_burst
from affray.engine.effects.bearing import begun, put_on
from affray.engine.effects.facts import covers, forbidding, rules_for
from affray.engine.effects.rule import ActiveEffect, ActiveEffects, Area, Effect
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifiers
from affray.engine.table import Table
from affray.ground import Place, Point
from affray.rules.sr6.action_tests import pool_of, throw_for
from affray.rules.sr6.characters.runner import Dose, Runner, ShadowFight
from affray.rules.sr6.gear.tables import DamageValue
from affray.rules.sr6.pools import throw_pools
from affray.rules.sr6.soak import Blow, soaked, wounds
from affray.rules.sr6.statuses.afflicting import afflict
from affray.rules.sr6.statuses.moments import BREATHING, GAS, resisting_dice

# Within so many metres, the last round of the cloud at which it has its full Power, half, and a quarter.
_THINNING = {5: (5, 8, 10), 10: (0, 5, 8), 15: (0, 4, 6), 20: (0, 0, 5)}


def power_at(power: int, metres: float, age: int) -> int:
    """In the cloud's round `age`, from 1 (sr6-beyond-guns.md, "Smoke and gas")."""
    ends = next((ends for within, ends in _THINNING.items() if metres <= within), ())
    return next((power >> halvings for halvings, end in enumerate(ends) if age <= end), 0)


def is_gas(effect: Effect) -> bool:
    return any(rule.on == GAS for rule in effect.rules)


def can_be_gassed(fight: ShadowFight, c: Runner) -> bool:
    return c.stats.breathes and not forbidding(fight, c, BREATHING)


def _age(cloud: ActiveEffect) -> int:
    return max(1, cloud.effect.lasts.rounds - cloud.rounds + 1) if cloud.rounds else 1


def _breathe(fight: ShadowFight, cloud: ActiveEffect, this_round: int) -> list[tuple[str, Dose]]:
    """Each cloud gives each person one dose, which tells at the end of the next round."""
    age, place = _age(cloud), cloud.area.place if cloud.area else None
    which = (cloud.effect.name, place, this_round - age if cloud.rounds else 0)
    given = []
    for c in fight.people.values():
        dosed = any(dose.cloud == which for dose in c.doses)
        if c.standing and not dosed and covers(fight, cloud, c) and can_be_gassed(fight, c):
            metres = fight.ground.gap(Point(place), c) if cloud.area else 0
            for rule in rules_for(fight, c, GAS, (cloud,))[:1]:
                if power := power_at(rule.amount("power"), metres, age):
                    c.doses += (Dose(which, power, rule.apply, this_round + 1),)
                    given.append((c.id, c.doses[-1]))
    return given


def billow(fight: ShadowFight, name: str, place: Place, radius: float, table: Table) -> Stages:
    """A cloud spreads. Returns the tests that its doses will bring, which in play wait for the next round's end."""
    effect = fight.rules.effect_named(name)
    cloud = put_on(fight, None, replace(begun(fight, None, effect), area=Area(place, radius)))
    tell_burst(fight, Burst(place), table, ("A cloud of {} spreads {} m around it.", effect.name, f"{radius:g}"), ())
    doses = _breathe(fight, cloud, fight.round) if is_gas(effect) else []
    return tuple([ResistGas("", (dose,)) for dose in doses])


class Drift(Stage, frozen=True):
    """As a round begins, for the end of the last: gas is breathed, doses tell, and the clouds shrink."""

    clouds: ActiveEffects  # as they were then

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        ended = fight.round - 1
        for cloud in self.clouds:
            if is_gas(cloud.effect):
                _breathe(fight, cloud, ended)
        fight.effects = tuple([_shrunk(a) if a.area and a.rounds and is_gas(a.effect) else a for a in fight.effects])
        due = [(c.id, dose) for c in fight.people.values() for dose in c.doses if dose.due == ended]
        return (ResistGas("", tuple(due)),) if due else ()


def _shrunk(cloud: ActiveEffect) -> ActiveEffect:
    assert cloud.area
    reach = max([metres for metres, ends in _THINNING.items() if _age(cloud) <= ends[-1]], default=min(_THINNING))
    return replace(cloud, area=replace(cloud.area, radius=min(cloud.area.radius, reach)))


def _resistance(fight: ShadowFight, c: Runner) -> Modifiers:
    return pool_of(c, "Body", "Willpower") + resisting_dice(fight, c)


class ResistGas(Stage, frozen=True):
    """Hits take off Power. What is left is Stun, and brings the statuses (sr6-beyond-guns.md, "Smoke and gas")."""

    doses: tuple[tuple[str, Dose], ...]

    def sole_target(self) -> str:
        return self.doses[0][0] if len(self.doses) == 1 else ""

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        doses = [(fight[who], dose) for who, dose in self.doses if fight[who].standing]
        throws = [
            throw_for(c.id, _resistance(fight, c), "save", ("resisting {} of Power {}", dose.cloud[0], dose.power))
            for c, dose in doses
        ]
        blows = []
        for (c, dose), result in zip(doses, throw_pools(throws, table), strict=True):
            if left := soaked(dose.power, result.hits):
                table.say("The {} gets to {@}.", dose.cloud[0], c.id, kind="action")
                blows.append(Blow(c.id, DamageValue(left, stun=True)))
                for status in dose.statuses:
                    afflict(fight, c, status, table)
        return wounds(fight, blows)

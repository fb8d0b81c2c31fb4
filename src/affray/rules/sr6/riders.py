"""What a hit can do besides its damage: gel rounds, a Trip or a grab. And a gun that bursts."""

from typing import ClassVar

from affray.engine.fight import Stage, Stages
from affray.engine.table import Table
from affray.rules.sr6.action_tests import chance_of_hits, pool_of, size, throw_for
from affray.rules.sr6.characters.runner import PRONE, ShadowFight
from affray.rules.sr6.gear.tables import FIRE, DamageValue
from affray.rules.sr6.pools import throw_pools
from affray.rules.sr6.soak import Blow, Soak
from affray.rules.sr6.statuses.afflicting import afflict
from affray.rules.sr6.statuses.moments import resisting_dice
from affray.values import Value


class Rider(Value, frozen=True):
    harmless: ClassVar[bool] = False  # the hit deals nothing, and the rider settles whether the attack succeeds

    def after_hit(self, by: str, target: str, net_hits: int, dv: DamageValue) -> Stage:
        raise NotImplementedError


class Toppling(Rider, frozen=True):
    """Gel rounds (sr6-beyond-guns.md, "Ammunition")."""

    harder: int  # by 1 on bursts and full auto

    def after_hit(self, by: str, target: str, net_hits: int, dv: DamageValue) -> Stage:
        return KeepFooting(target, ((("Agility",), 2 + self.harder), (("Body",), 4 + self.harder)))


class Tripping(Rider, frozen=True):
    """The threshold is the DV with its net hits (sr6-beyond-guns.md, "Trip")."""

    def after_hit(self, by: str, target: str, net_hits: int, dv: DamageValue) -> Stage:
        return KeepFooting(target, ((("Agility", "Athletics"), dv.boxes),))


class KeepFooting(Stage, frozen=True):
    """They make the likeliest of the tests, or fall."""

    tests: tuple[tuple[tuple[str, ...], int], ...]  # what each pool is made of, and its threshold

    in_odds = False

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        c = fight[self.who]
        if c.prone or not c.standing:
            return ()
        tests = [(pool_of(c, *names) + resisting_dice(fight, c), needed) for names, needed in self.tests]
        pool, needed = max(tests, key=lambda test: chance_of_hits(size(test[0]), test[1]))
        throw = throw_for(self.who, pool, "footing", ("staying on their feet",), needed)
        if needed > 0 and (size(pool) < needed or throw_pools([throw], table)[0].hits < needed):
            afflict(fight, c, PRONE, table)
        return ()


class Scorch(Stage, frozen=True):
    """For hitting a spirit's aura with bare hands (sr6-magic.md, "Spirits")."""

    boxes: int

    in_odds = False

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        table.say("The aura burns {@}.", self.who, kind="action")
        return (Soak("", (Blow(self.who, DamageValue(self.boxes, element=FIRE, magical=True)),)),)


class Backfire(Stage, frozen=True):
    """A critical glitch with explosive rounds (sr6-beyond-guns.md, "Ammunition")."""

    slot: int

    in_odds = False

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        c = fight[self.who]
        if self.slot >= len(c.weapons):
            return ()
        gun = c.weapons[self.slot]
        c.weapons, c.two_weapons = c.weapons[: self.slot] + c.weapons[self.slot + 1 :], False
        table.say("{@}'s {} bursts, and is destroyed.", self.who, gun.name, kind="action")
        return (Soak("", (Blow(self.who, gun.fitted.dv),)),)

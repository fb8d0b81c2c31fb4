"""A spirit's Engulf (sr6-magic.md, "Spirits")."""

from msgspec.structs import replace

from affray.engine.effects.bearing import keep_effects, take_off
from affray.engine.effects.rule import STACKS
from affray.engine.fight import Stage, Stages
from affray.engine.table import Table
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.creatures.spirits import ENGULF, spirit_kinds
from affray.rules.sr6.gear.tables import DamageValue, band_at
from affray.rules.sr6.riders import Rider
from affray.rules.sr6.soak import Blow, Soak
from affray.rules.sr6.statuses.afflicting import afflict

ENGULFED, _IMMOBILIZED, _BURNING = "engulfed", "immobilized", "burning"


def engulfer_of(c: Runner) -> str:
    return next((active.source for active in c.effects if active.effect.key == STACKS + ENGULFED), "")


def slips_out(fight: ShadowFight, c: Runner) -> bool:
    """Whether the spirit that has them is down, gone or out of reach."""
    if not (who := engulfer_of(c)):
        return False
    return not fight[who].standing or bool(band_at(fight.ground.distance(fight[who], c)))


class Engulfing(Rider, frozen=True):
    def after_hit(self, by: str, target: str, net_hits: int, dv: DamageValue) -> Stage:
        return Engulf(by, target)


class Engulf(Stage, frozen=True):
    victim: str

    in_odds = False

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        if (c := fight[self.victim]).standing:
            for status in (ENGULFED, _IMMOBILIZED, *spirit_kinds()[fight[self.who].sheet.spirit].engulf.brings):
                afflict(fight, c, status, table, by=self.who)
        return ()


class Smother(Stage, frozen=True):
    """As the spirit's turn begins, whoever it has engulfed soaks the DV again."""

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        spirit = fight[self.who]
        held = [c for c in fight.people.values() if engulfer_of(c) == self.who and not slips_out(fight, c)]
        blows = [
            Blow(c.id, spirit.stats.blow(carried.fitted.weapon, carried.fitted.dv))
            for carried in spirit.weapons
            for c in held
            if carried.name == ENGULF and c.standing
        ]
        for blow in blows:
            table.say("{@} keeps {@} engulfed.", self.who, blow.target, kind="action")
        return (Soak("", tuple(blows)),) if blows else ()


class Emerge(Stage, frozen=True):
    """Its `who` is nobody, so that it runs whoever has been removed. Its flames last a round more."""

    victim: str

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        c = fight[self.victim]
        spirit = engulfer_of(c)
        flames = (STACKS + _BURNING, spirit)
        effects = [replace(a, rounds=1) if (a.effect.key, a.source) == flames else a for a in c.effects]
        keep_effects(fight, c, tuple(effects))
        return take_off(fight, c, lambda a: a.effect.name in (ENGULFED, _IMMOBILIZED) and a.source == spirit, table)

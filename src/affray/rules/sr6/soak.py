"""Damage from the soak to its aftermath: boxes, zapping and giving up."""

from functools import lru_cache

from msgspec.structs import replace

from affray.engine.attacks.steps import Harm, Steps
from affray.engine.attacks.volley import volley
from affray.engine.combatant import GAVE_UP, REMOVED
from affray.engine.effects.attack_rules import NO_RULES, ArmorChange, AttackRules
from affray.engine.effects.hit_steps import ArmorNow, MakeChanges, MeetsArmor, with_consequences
from affray.engine.effects.rule import (
    WOUND,
    Rule,
)
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import itemize, net
from affray.engine.play.turns import line_up
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.sr6.characters.monitors import Wound
from affray.rules.sr6.characters.runner import ShadowFight
from affray.rules.sr6.gear.tables import DamageValue
from affray.rules.sr6.pools import PoolResult, dice, throw_pools
from affray.rules.sr6.rounds import shift_initiative
from affray.values import Value

_ZAP = MakeChanges((Rule("zapped", WOUND, apply=("zapped",)),))


class Blow(Value, frozen=True):
    target: str
    damage: DamageValue
    label: str = ""  # as its attack's
    house: AttackRules = NO_RULES


def soaked(boxes: int, hits: int) -> int:
    """The boxes that get through."""
    return boxes - hits if boxes > hits else 0


class Soak(Stage, frozen=True):
    """Each hit of a Body throw takes a box off. Wounds do not shrink this pool (sr6.md, "Damage")."""

    blows: tuple[Blow, ...]
    by: str = ""

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        blows = [blow for blow in self.blows if fight[blow.target].left != REMOVED]
        if any(blow.house.armor_can_change for blow in blows):
            # Each soak waits for the hits before it.
            steps = [ArmorNow(b.house, SoakInTurn(replace(b, target=""), fight[b.target].stats.body)) for b in blows]
            return _taken([Harm(blow.target, (step,), self.by) for blow, step in zip(blows, steps, strict=True)])
        changes = [blow.house.armor() for blow in blows]
        throws = [_soak_throw(b, fight[b.target].stats.body, its) for b, its in zip(blows, changes, strict=True)]
        thrown = zip(blows, changes, throw_pools(throws, table), strict=True)
        return wounds([_through(blow, change, result.hits) for blow, change, result in thrown], self.by)


class SoakInTurn(MeetsArmor, frozen=True):
    blow: Blow
    body: int

    attackers_dice = False

    def follow(self, harm: Harm, rules: object, table: Table) -> Steps:
        (result,) = throw_pools([_soak_throw(replace(self.blow, target=harm.who), self.body, self.change)], table)
        return wound_steps(_through(self.blow, self.change, result.hits))


@lru_cache(maxsize=1 << 12)
def _through(blow: Blow, change: ArmorChange, hits: int) -> Blow:
    return Blow(blow.target, blow.damage.of(soaked(blow.damage.boxes + net(change.points), hits)), "", blow.house)


@lru_cache(maxsize=1 << 12)
def _soak_throw(blow: Blow, body: int, change: ArmorChange) -> Throw[PoolResult] | None:
    def tell(result: PoolResult) -> Words:
        through = _through(blow, change, result.hits).damage
        return ("{}, {}", str(result), f"so {through} gets through" if through.boxes else "all soaked")

    count, working = body + net(change.armor), itemize(change.armor + change.points)
    why = ("the soak of {}", f"{blow.damage} ({working})" if change.armor or change.points else str(blow.damage))
    return Throw(blow.target, dice(count), "soak", why, tell, part_of=("{}", blow.label)) if count > 0 else None


def wounds(blows: list[Blow], by: str = "") -> Stages:
    return _taken([Harm(blow.target, steps, by) for blow in blows if (steps := wound_steps(blow))])


def _taken(harms: list[Harm]) -> Stages:
    return (volley(*harms), Aftermath("", tuple(dict.fromkeys([harm.who for harm in harms])))) if harms else ()


@lru_cache(maxsize=1 << 12)
def wound_steps(blow: Blow) -> Steps:
    """A box of electric damage also zaps (sr6.md, "Damage")."""
    damage = blow.damage
    steps = (Wound(damage), _ZAP) if damage.electric else (Wound(damage),)
    return with_consequences(steps if damage.boxes > 0 else (), blow.house, damage.boxes)


class Aftermath(Stage, frozen=True):
    """After all the wounds, effects shift initiative and a grunt may give up (sr6.md, "Grunts")."""

    victims: tuple[str, ...]

    in_odds = False

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        for who in self.victims:
            c = fight[who]
            if not c.standing:
                continue
            if table.logs and c.body.penalty:
                table.say("{@} is at -{} for wounds.", who, c.body.penalty, secret=who)
            if c.gives_up(c.body):
                c.left = GAVE_UP
                words = ("{@} gives up: {} boxes, past Professional Rating {}.", who, c.body.boxes)
                table.say(*words, c.sheet.professional_rating, kind="wound", secret=who, public=("{@} gives up.", who))
        affected = [c for c in map(fight.people.__getitem__, self.victims) if c.effects and c.standing]
        if [c for c in affected if shift_initiative(fight, c)]:
            line_up(fight, (), table)
        return ()

"""Damage from the soak to its aftermath: boxes, statuses and giving up."""

from functools import lru_cache

from msgspec.structs import replace

from affray.engine.attacks.steps import Harm, Step, Steps
from affray.engine.attacks.volley import volley
from affray.engine.combatant import GAVE_UP, REMOVED
from affray.engine.effects.attack_rules import NO_RULES, ArmorChange, AttackRules
from affray.engine.effects.hit_steps import ArmorNow, MeetsArmor, with_consequences
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import Modifiers, itemize, net
from affray.engine.play.turns import line_up
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.sr6.characters.monitors import Wound
from affray.rules.sr6.characters.runner import ShadowFight
from affray.rules.sr6.gear.tables import CHEMICAL, COLD, DamageValue
from affray.rules.sr6.pools import PoolResult, dice, throw_pools
from affray.rules.sr6.rounds import shift_initiative
from affray.rules.sr6.statuses.afflicting import statuses_from
from affray.rules.sr6.statuses.holds import CHECK_HOLDS
from affray.rules.sr6.statuses.moments import soak_dice
from affray.values import Value


class Blow(Value, frozen=True):
    target: str
    damage: DamageValue
    label: str = ""  # as its attack's
    house: AttackRules = NO_RULES
    level: int = 0  # of the status that its element brings, where a spell's net hits set that
    withstands: int = 0  # the boxes that they can take and stay on their feet; 0 if it knocks nobody down
    soaked: int = 0  # kept only where the element damages armor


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
            return taken(
                [Harm(b.target, (ArmorNow(b.house, _step(SoakInTurn, fight, b, self.by)),), self.by) for b in blows]
            )
        changes = [_with(blow.house.armor(), soak_dice(fight, fight[blow.target], blow.damage)) for blow in blows]
        throws = [_soak_throw(b, fight[b.target].stats.body, its) for b, its in zip(blows, changes, strict=True)]
        thrown = zip(blows, changes, throw_pools(throws, table), strict=True)
        return wounds(fight, [_through(blow, change, result.hits) for blow, change, result in thrown], self.by)


def _with(change: ArmorChange, more: Modifiers) -> ArmorChange:
    return replace(change, armor=change.armor + more) if more else change


def _step(kind: "type[SoakInTurn]", fight: ShadowFight, blow: Blow, by: str) -> "SoakInTurn":
    c = fight[blow.target]
    return kind(replace(_toppling(fight, blow, by), target=""), c.stats.body, soak_dice(fight, c, blow.damage))


def _toppling(fight: ShadowFight, blow: Blow, by: str) -> Blow:
    """Only an attack knocks anyone down (sr6-beyond-guns.md, "Damage types")."""
    body = fight.people[blow.target].stats.body
    if by and (blow.damage.boxes > body or blow.house) and fight.rules.knockdown:
        return replace(blow, withstands=body)
    return blow


class SoakInTurn(MeetsArmor, frozen=True):
    blow: Blow
    body: int
    more: Modifiers = ()  # dice

    attackers_dice = False

    def follow(self, harm: Harm, rules: object, table: Table) -> Steps:
        change = _with(self.change, self.more)
        (result,) = throw_pools([_soak_throw(replace(self.blow, target=harm.who), self.body, change)], table)
        return wound_steps(_through(self.blow, self.change, result.hits))


class SoakTogether(SoakInTurn, frozen=True):
    together = 2


def soak_step(fight: ShadowFight, blow: Blow, by: str) -> Step:
    """For one of many who take a blow each. They share a prompt, and the odds follow each apart from the rest."""
    return replace(_step(SoakTogether, fight, blow, by), change=blow.house.armor())


@lru_cache(maxsize=1 << 12)
def _through(blow: Blow, change: ArmorChange, hits: int) -> Blow:
    boxes = blow.damage.boxes + net(change.points)
    taken_off = min(hits, boxes) if blow.damage.element in (COLD, CHEMICAL) else 0
    return replace(blow, damage=blow.damage.of(soaked(boxes, hits)), label="", soaked=taken_off)


@lru_cache(maxsize=1 << 12)
def _soak_throw(blow: Blow, body: int, change: ArmorChange) -> Throw[PoolResult] | None:
    def tell(result: PoolResult) -> Words:
        through = _through(blow, change, result.hits).damage
        return ("{}, {}", str(result), f"so {through} gets through" if through.boxes else "all soaked")

    count, working = body + net(change.armor), itemize(change.armor + change.points)
    why = ("the soak of {}", f"{blow.damage} ({working})" if change.armor or change.points else str(blow.damage))
    return Throw(blow.target, dice(count), "soak", why, tell, part_of=("{}", blow.label)) if count > 0 else None


def wounds(fight: ShadowFight, blows: list[Blow], by: str = "") -> Stages:
    """For blows that are past any soak."""
    return taken([Harm(b.target, steps, by) for b in blows if (steps := wound_steps(_toppling(fight, b, by)))])


def taken(harms: list[Harm]) -> Stages:
    return (volley(*harms), Aftermath("", tuple(dict.fromkeys([harm.who for harm in harms])))) if harms else ()


@lru_cache(maxsize=1 << 12)
def wound_steps(blow: Blow) -> Steps:
    damage = blow.damage
    steps: Steps = (Wound(damage),) if damage.boxes > 0 else ()
    steps += statuses_from(damage, blow.soaked, blow.level, blow.withstands)
    return with_consequences(steps, blow.house, damage.boxes)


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
        return (CHECK_HOLDS,) if fight.turns_awaited else ()

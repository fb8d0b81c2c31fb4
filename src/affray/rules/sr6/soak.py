"""Damage from the soak to its aftermath: boxes, zapping and giving up."""

from functools import lru_cache

from affray.engine.attacks.steps import Harm
from affray.engine.attacks.volley import volley
from affray.engine.combatant import GAVE_UP, REMOVED
from affray.engine.fight import Stage, Stages
from affray.engine.play.turns import line_up
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.sr6.characters.monitors import ZAP_ROUNDS, Wound
from affray.rules.sr6.characters.runner import ShadowFight
from affray.rules.sr6.defense import has_turn_to_come
from affray.rules.sr6.gear.tables import DamageValue
from affray.rules.sr6.pools import PoolResult, dice
from affray.rules.sr6.rounds import shift_initiative
from affray.values import Value


class Blow(Value, frozen=True):
    target: str
    damage: DamageValue
    label: str = ""  # as its attack's


def soaked(boxes: int, hits: int) -> int:
    """The boxes that get through."""
    return boxes - hits if boxes > hits else 0


class Soak(Stage, frozen=True):
    """Each hit of a Body throw takes a box off. Wounds do not shrink this pool (sr6.md, "Damage")."""

    blows: tuple[Blow, ...]

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        blows = [blow for blow in self.blows if fight[blow.target].left != REMOVED]
        thrown = table.throw_all([_soak_throw(b, fight[b.target].stats.body) for b in blows])
        through = [
            Blow(b.target, b.damage.of(soaked(b.damage.boxes, s.hits))) for b, s in zip(blows, thrown, strict=True)
        ]
        return wounds(fight, through)


@lru_cache(maxsize=1 << 12)
def _soak_throw(blow: Blow, body: int) -> Throw[PoolResult]:
    damage = blow.damage

    def tell(result: PoolResult) -> Words:
        boxes = soaked(damage.boxes, result.hits)
        return ("{}, {}", str(result), f"so {damage.of(boxes)} gets through" if boxes else "all soaked")

    return Throw(blow.target, dice(body), "soak", ("the soak of {}", str(damage)), tell, part_of=("{}", blow.label))


def wounds(fight: ShadowFight, blows: list[Blow]) -> Stages:
    if not (blows := [blow for blow in blows if blow.damage.boxes > 0]):
        return ()
    victims = tuple(dict.fromkeys([blow.target for blow in blows]))
    zapped = tuple([blow.target for blow in blows if blow.damage.electric])
    return volley(*[Harm(blow.target, (_wound(fight, blow),)) for blow in blows]), Aftermath("", victims, zapped)


def _wound(fight: ShadowFight, blow: Blow) -> Wound:
    # Ruling: a round in which they have had their turn does not count toward the zap.
    has_acted = blow.damage.electric and not has_turn_to_come(fight, fight[blow.target])
    return Wound(blow.damage, ZAP_ROUNDS + 1 if has_acted else ZAP_ROUNDS)


class Aftermath(Stage, frozen=True):
    """After all the wounds, a zap shifts initiative and a grunt may give up (sr6.md, "Grunts")."""

    victims: tuple[str, ...]
    zapped: tuple[str, ...]

    in_odds = False

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        for who in self.victims:
            c = fight[who]
            if not c.standing:
                continue
            if who in self.zapped:
                table.say("{@} is zapped: -1 die, -2 initiative and no sprinting.", who, kind="wound")
            if table.logs and c.body.penalty:
                table.say("{@} is at -{} for wounds.", who, c.body.penalty, secret=who)
            if c.gives_up(c.body):
                c.left = GAVE_UP
                words = ("{@} gives up: {} boxes, past Professional Rating {}.", who, c.body.boxes)
                table.say(*words, c.sheet.professional_rating, kind="wound", secret=who, public=("{@} gives up.", who))
        if slowed := [fight[who] for who in self.zapped if fight[who].standing]:
            for c in slowed:
                shift_initiative(fight, c)
            line_up(fight, (), table)
        return ()

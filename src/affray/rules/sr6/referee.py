"""The referee's free throws, outside damage and healing."""

import re

from msgspec.structs import replace

from affray.dice.notation import MOST_DICE, Roll
from affray.dice.readings import Dice
from affray.engine.attacks.steps import Harm
from affray.engine.attacks.volley import volley
from affray.engine.checks import Check, leading_amount
from affray.engine.effects.facts import dms_of
from affray.engine.effects.rule import (
    CHECK,
)
from affray.engine.fight import Stage, Stages
from affray.engine.modifiers import itemize, net
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.engine.words import Words
from affray.errors import Illegal
from affray.referee.free_throws import points_thrown
from affray.rules.sr6.characters.monitors import Mend, ailments
from affray.rules.sr6.characters.runner import ShadowFight
from affray.rules.sr6.gear.tables import ELECTRICITY, ELEMENTS, DamageValue
from affray.rules.sr6.hands_on.healing import treatment
from affray.rules.sr6.pools import PoolResult, dice, dice_words
from affray.rules.sr6.soak import Blow, Soak, wounds

DAMAGE_WORDS = {
    "physical": "the default",
    "stun": "on the Stun monitor",
    "electric": "zaps if it gets through",
    "fire": "sets burning if it gets through",
    "cold": "chills if it gets through",
    "chemical": "corrodes",
    "magical": "gets past a spirit's immunity",
    "direct": "no soak",
    "P": "6P is 6 physical",
    "S": "6S is 6 stun",
    "S(e)": "6S(e) is 6 stun electric",
}
HEALING_WORDS = {
    "physical": "only Physical boxes",
    "stun": "only Stun boxes",
    "aid": "the amount is the hits of first aid",
    "medkit": "the amount is the hits of a medkit",
}
EXAMPLE_AMOUNTS = {"roll": "8 (3)", "rival": "6", "damage": "6P, 4S or 5S(e)", "heal": "3 or full"}

_BRACKET = re.compile(r"\(\s*(\d{1,3})\s*\)")
_POOL_WORD = re.compile(r"(?i)(?:(?P<word>dice|flat)\b|(?P<need>\d{1,3})\+(?!\S))\s*")
_WITH_SIDES = re.compile(r"(?i)\s*\d*d6")


class PoolTest(Check, frozen=True):
    """A pool, with a threshold if it has one (sr6.md, "At the table")."""

    flat: bool = False  # the pool was given with any wounds already counted

    def thrown_by(self, fight: AnyFight, who: str) -> Check:
        if not who or self.flat:
            return self
        return replace(self, dms=ailments(fight[who].body) + dms_of(fight, fight[who], CHECK))

    def passes(self, result: PoolResult) -> bool:
        return result.hits >= (self.roll.need or 0)

    def dice(self) -> Dice[PoolResult]:
        return dice(max(1, self.roll.count + net(self.dms)))

    def score(self, result: PoolResult) -> int:
        return result.hits

    def verdict(self, result: PoolResult) -> Words:
        judged = "" if self.roll.need is None else ", success" if self.passes(result) else ", failure"
        return ("{}{}", str(result), judged)

    @property
    def spelled(self) -> str:
        threshold = "" if self.roll.need is None else f", threshold {self.roll.need}"
        return dice_words(self.roll.count) + (f", {itemize(self.dms)}" if self.dms else "") + threshold


def leading_test(text: str) -> tuple[Check, str]:
    """`8`, `5+3` and `8D` are pools, and `(3)` or `3+` a threshold. `2d6` and `2D+8` are plain totals.

    A threshold in brackets, `dice` or `flat` makes a pool of `8d6` too.
    """
    bracket = _BRACKET.search(text)
    roll, rest = leading_amount(_BRACKET.sub(" ", text, count=1).strip())
    plain = bool(roll.count and (roll.plus or roll.under or not roll.summed))
    words, needs = set(), [roll.need, int(bracket[1]) if bracket else None]
    while not plain and (match := _POOL_WORD.match(rest)):
        words.add((match["word"] or "").lower())
        needs.append(int(match["need"]) if match["need"] else None)
        rest = rest[match.end() :]
    thresholds = [need for need in needs if need is not None]
    if len(thresholds) > 1 or _BRACKET.search(rest):
        raise Illegal("Give one threshold, as in: 8 (3)")
    roll = replace(roll, need=thresholds[0] if thresholds else None)
    if plain or (_WITH_SIDES.match(text) and not (bracket or words)):
        return Check(roll), rest
    if not 1 <= roll.count + roll.plus <= MOST_DICE or roll.under:
        raise Illegal(f"Give a pool of 1 to {MOST_DICE} dice, and any threshold in brackets: 8 (3)")
    return PoolTest(Roll(roll.count + roll.plus, need=roll.need), flat="flat" in words), rest


def elements_among(words: tuple[str, ...]) -> set[str]:
    return {ELECTRICITY if word in ("electric", "se") else word for word in words} & set(ELEMENTS)


class OutsideDamage(Stage, frozen=True):
    """One Damage Value, which each victim soaks (sr6.md, "At the table")."""

    victims: tuple[str, ...]
    amount: Roll
    words: tuple[str, ...]

    def thrown_for(self) -> tuple[str, ...]:
        return self.victims

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        if all(map(fight.removed, self.victims)):
            return ()
        words = set(self.words)
        boxes = points_thrown(self.amount, "damage", (), table)
        element = "".join(elements_among(self.words))
        damage = DamageValue(boxes, bool(words & {"stun", "s", "se"}), element, "magical" in words)
        blows = [Blow(who, damage) for who in self.victims]
        return wounds(fight, blows) if "direct" in words or not boxes else (Soak("", tuple(blows)),)


class Heal(Stage, frozen=True):
    amount: Roll | None
    only: str

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        why = ("{} for {@}", "healing", self.who)
        boxes = points_thrown(self.amount, "healing", why, table) if self.amount else fight[self.who].body.boxes
        return (volley(Harm(self.who, (Mend(boxes, self.only),))),)


class HealBy(Stage, frozen=True):
    """First aid or a medkit, outside anyone's turn."""

    hits: Roll
    method: str
    stun_first: bool

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        hits = points_thrown(self.hits, "healing", ("{} for {@}", "healing", self.who), table)
        return treatment(fight[self.who], self.method, hits, self.stun_first, table)

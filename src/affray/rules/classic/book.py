"""Classic Traveller as printed: the baseline that the house rules are measured against."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import ClassVar

from msgspec.structs import replace

from affray.dice.notation import Roll
from affray.dice.readings import Dice, Faces, pool
from affray.engine.attacks.changes import Change
from affray.engine.attacks.steps import BodyStep, Branch, Harm, Steps
from affray.engine.effects.secrecy import initiative_dm
from affray.engine.modifiers import net
from affray.engine.options import choice_option, enum_option
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.names import counted
from affray.rules.classic.classic import Classic
from affray.rules.classic.defense.bruises import Bruises
from affray.rules.classic.defense.placed_dice import Place
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.fighter import Fighter, Person
from affray.rules.classic.hit import DamageDice, working
from affray.rules.classic.options import PANIC_DM, SHARED_OPTIONS
from affray.rules.classic.shot import TO_HIT, Hit
from affray.rules.traveller.upp import END, NAMES, PHYSICAL
from affray.rules.traveller.wounds import random_stat, take

_EITHER = Dice(1, lambda faces: (faces[0] - 1) // 3)
_HOUSE_ONLY = {
    "aimed": "aiming",
    "aim": "aiming",
    "rapid": "rapid fire",
    "hold": "holding",
    "watch": "watching",
    "hostage": "rule for hostages",
    "suppress": "suppression",
}


class OneStat(StrEnum):
    FIRST_BLOOD = "first-blood"
    MARGIN_4 = "margin-4"
    DOUBLES = "doubles"
    BOXCARS = "boxcars"
    NEVER = "never"


ONE_STAT_WOUND = enum_option("one-stat-wound", OneStat, "When a whole wound falls on one random stat")
DICE_IN_ORDER = choice_option(
    "wound-dice",
    {"chosen": 0, "in-order": 3},  # how many stats take them in turn
    "The defender places other wounds' dice, or they go to STR, DEX and END in turn",
)


class Book(Classic):
    name = "ct-book"
    summary = "Classic Traveller as printed: armor modifies the attack throw, and attacks are simultaneous"
    damage_is_direct = True
    declared_options = (*SHARED_OPTIONS, PANIC_DM, ONE_STAT_WOUND, DICE_IN_ORDER)
    lacks: ClassVar[Mapping[str, str]] = {
        verb: f"The printed game has no {what}." for verb, what in _HOUSE_ONLY.items()
    }
    simultaneous = True
    highest_first = True
    locates_hits = False
    rules_lack = ("armor",)
    stun_checks = False
    blocks = False
    panic_empties_gun = True
    share_to_drop = 0.35

    def weakened(self, c: Fighter) -> bool:
        """After as many blows as their END (ct-book.md, "Attacks")."""
        return not c.animal and c.blows >= c.sheet.upp[END]

    def initiative(self, fight: ClassicFight, people: Sequence[Fighter], table: Table) -> None:
        for c in people:  # Ruling: highest unwounded DEX first.
            c.initiative = c.dexterity + initiative_dm(fight, c, table)

    def damage_to_person(self, hit: Hit, table: Table) -> DamageDice:
        """A variant says when the whole wound falls on one stat (classic.md, "Variants")."""
        one_stat = {
            OneStat.FIRST_BLOOD: None,
            OneStat.MARGIN_4: hit.total >= TO_HIT + 4,
            OneStat.DOUBLES: hit.doubles,
            OneStat.BOXCARS: hit.total - hit.shot.dm == 12,
            OneStat.NEVER: False,
        }[self.option(ONE_STAT_WOUND)]
        worked = working(table, hit, "all on one stat" if one_stat else "")
        return BookDamage(self.dice_thrown(hit), net(hit.dms), worked, one_stat, self.option(DICE_IN_ORDER))

    def outside_damage(self, amount: Roll, words: tuple[str, ...], working: Words) -> DamageDice:
        one_stat = None if self.option(ONE_STAT_WOUND) is OneStat.FIRST_BLOOD else False
        return BookDamage(amount.count, amount.plus, working, one_stat, self.option(DICE_IN_ORDER))


class BookDamage(DamageDice, frozen=True):
    one_stat: bool | None  # None leaves it to first blood
    in_order: int

    placed = True

    def dice(self) -> Dice[Faces]:
        ordered = min(self.in_order, self.count)
        return pool(*[("", 1)] * ordered, ("", self.count - ordered))

    def wound(self, thrown: Faces) -> Steps:
        if not self.through(sum(thrown)):
            return ()
        return book_wound(Bruises(thrown, self.adjustment, True, self.in_order), self.one_stat)


def book_wound(bruises: Bruises, one_stat: bool | None) -> Steps:
    if one_stat is None:
        return (FirstBlood(bruises),)
    return (OneStatWound(sum(bruises.dice) + bruises.adjustment),) if one_stat else (Place(bruises), KNOCK_OUT)


class FirstBlood(Branch[Person], frozen=True):
    """A fight's first wound falls on one stat, and the defender places later ones (ct-book.md, "First blood")."""

    bruises: Bruises

    @staticmethod
    def test(body: Person) -> bool:
        return not body.blooded

    def follow(self, first: bool) -> Steps:
        if first:
            return (OneStatWound(sum(self.bruises.dice) + self.bruises.adjustment, first_blood=True),)
        return Place(self.bruises), KNOCK_OUT


class OneStatWound(BodyStep[Person], frozen=True):
    """All off one random stat, and any excess off another at random (ct-book.md, "First blood")."""

    amount: int
    first_blood: bool = False

    def take(self, body: Person, harm: Harm, rules: Classic, table: Table) -> tuple[Person, Steps]:
        if self.first_blood:
            table.say("First blood on {@}: the whole wound falls on one stat.", harm.who, secret=harm.who)
        stat = table.throw(random_stat(harm.who, ("{}", counted(self.amount, "point")), harm.label))
        stats, excess = take(body.stats, stat, 0 if body.spared and 0 in body.stats else self.amount)
        while excess and any(stats) and not body.spared:
            left = [stat for stat in PHYSICAL if stats[stat]]
            stats, excess = take(stats, left[_either(left, harm, table)] if len(left) > 1 else left[0], excess)
        return replace(body.wounded_to(stats), blooded=True), (KNOCK_OUT,)


def _either(left: list[int], harm: Harm, table: Table) -> int:
    # Ruling: 1-3 or 4-6 picks between the other two stats.
    why = ("the stat for the excess ({})", harm.label)
    needs = ("1-3 {}, 4-6 {}", NAMES[left[0]], NAMES[left[1]])
    throw = Throw(harm.who, _EITHER, "random stat", why, lambda i: ("{}", NAMES[left[i]]), needs, routine=True)
    return table.throw(throw)


class KnockOut(Change, frozen=True):
    """There is no Stun Check: any stat at zero puts them out (ct-book.md, "Wounds and recovery")."""

    def apply(self, body: Person) -> Person:
        return body.knocked_out()


KNOCK_OUT = KnockOut()

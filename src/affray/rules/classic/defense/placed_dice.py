"""A wound that is taken die by die: random dice, and bruise dice that the defender places."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from affray.dice.readings import Dice, Faces, pool
from affray.engine.attacks.changes import results_of
from affray.engine.attacks.steps import Branch, Decision, Harm, Steps
from affray.engine.table import Table
from affray.rules.classic.defense.bruises import Bruises, Pips, PlaceDice, off_highest, quick_defense
from affray.rules.classic.defense.questions import Placement, Placing, Spending, spends
from affray.rules.classic.fighter import Person
from affray.rules.classic.hit import BACK_TO_ONE, STUN_CHECK, DamageDice, RandomStat, UnlessDead, needs_stun_check


class DieByDieDamage(DamageDice, frozen=True):
    """The first `random` dice fall at random, and the defender places the rest (ct-updated.md, "Damage")."""

    random: int
    carries: bool

    placed = True

    def dice(self) -> Dice[Faces]:
        return pool(("random", self.random), ("bruise", self.count - self.random))

    def wound(self, thrown: Faces) -> Steps:
        return random_then_bruise(thrown[: self.random], Bruises(thrown[self.random :], self.adjustment, self.carries))


def random_then_bruise(random: Pips, bruises: Bruises) -> Steps:
    """Armor is spent on the random dice, they fall, and the rest are placed (ct-updated.md, "The order of a hit")."""
    if not random:
        return Place(bruises), STUN_CHECK, BACK_TO_ONE
    return (
        UnlessDead((SpendArmor(random, bruises),) if bruises.adjustment < 0 else random_dice_fall(random, bruises)),
    )


def random_dice_fall(random: Pips, bruises: Bruises) -> Steps:
    return (*_random_stats(random, bruises.carries), CheckThenPlace(bruises))


@lru_cache(maxsize=1 << 12)
def _random_stats(dice: Pips, carries: bool) -> Steps:
    return tuple([RandomStat(die, carries, one_die=True) for die in dice if die])


class SpendArmor(Decision, frozen=True):
    """Points that are not spent on the random dice are left for the bruise dice."""

    random: Pips
    bruises: Bruises

    def _left(self, spent: int) -> Bruises:
        return replace(self.bruises, adjustment=self.bruises.adjustment + spent)

    def spent(self, off: Pips) -> Steps:
        return random_dice_fall(tuple(map(int.__sub__, self.random, off)), self._left(sum(off)))

    def ways(self) -> Iterator[Steps]:
        # The order of the dice makes no difference, so each way has them in rising order.
        for dice, off in spends(self.random, -self.bruises.adjustment):
            yield random_dice_fall(dice, self._left(sum(off)).trimmed())

    def usual(self) -> Steps:
        return self.spent(off_highest(self.random, -self.bruises.adjustment))

    def choice(self, body: Person, harm: Harm) -> Spending:
        bruises = self.bruises
        spending = Spending(harm.who, self.random, bruises.dice, -bruises.adjustment, bruises.carries, harm.label)
        if spending.points >= sum(self.random):
            # With every random die stopped, the rest need bring no stat to zero.
            placed = results_of(quick_defense(self._left(sum(self.random)))[0])[body]
            spending.routine = placed.stats.count(0) == body.stats.count(0)
        return spending

    def taken(self, option: Pips, choice: Spending, table: Table) -> Steps:
        if table.logs:
            table.say("{@} spends armor: {}.", choice.who, choice.describe(option), secret=choice.who)
        return self.spent(option)


class CheckThenPlace(Branch[Person], frozen=True):
    """One Stun Check at most: after the random dice if due, or else last (ct-updated.md, "The order of a hit")."""

    bruises: Bruises

    test = staticmethod(needs_stun_check)

    def follow(self, stat_at_zero: bool) -> Steps:
        if stat_at_zero:
            return STUN_CHECK, Place(self.bruises), BACK_TO_ONE
        return Place(self.bruises), STUN_CHECK, BACK_TO_ONE


class Place(PlaceDice, frozen=True):
    """The defender is asked about all the dice at once."""

    def choice(self, body: Person, harm: Harm) -> Placing:
        return Placing(harm.who, body, self.bruises, harm.label)

    def taken(self, option: Placement, choice: Placing, table: Table) -> Steps:
        if sum(self.bruises.pieces) <= self.bruises.armor:
            if self.bruises.dice:
                table.say("Armor stops the dice ({}).", choice.label, secret=choice.who)
        elif table.logs:
            table.say("{@} takes {}.", choice.who, choice.working(option), secret=choice.who)
        return option.losses

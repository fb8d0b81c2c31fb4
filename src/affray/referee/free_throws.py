"""Throws that the referee calls for, outside the combat rules."""

from affray.dice.notation import Roll
from affray.dice.readings import pips_of
from affray.engine.checks import Check
from affray.engine.fight import Stage, Stages
from affray.engine.questions import REFEREE, Throw
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.engine.words import Words


class FreeThrow(Stage, frozen=True):
    """Some throws, or two opposed."""

    throwers: tuple[tuple[str, Check], ...]
    opposed: bool
    note: str

    def run(self, fight: AnyFight, table: Table) -> Stages:
        purpose = self.note or ("an opposed throw" if self.opposed else "a free throw")
        throwers = [(who, check.thrown_by(fight, who)) for who, check in self.throwers if not fight.removed(who)]
        if self.opposed and len(throwers) < 2:
            return ()
        results = table.throw_all(
            [
                Throw(who, check.dice(), "free throw", ("{} ({})", purpose, str(check)), check.verdict)
                for who, check in throwers
            ]
        )
        if self.opposed:
            first, second = (check.score(result) for (_, check), result in zip(throwers, results, strict=True))
            people = [who for who, _ in self.throwers]
            pcs = sum([bool(who) and fight[who].role == "pc" for who in people])
            # With a PC's own total, the margin would give an NPC's away. With no PC in it, it is the referee's affair.
            secret = None if pcs == len(people) else REFEREE
            if first == second:
                table.say("It is a tie between {@} and {@}.", *people, secret=None if pcs else REFEREE)
            else:
                winner = people[0] if first > second else people[1]
                public = ("{@} wins.", winner) if pcs else ()
                table.say("{@} wins by {}.", winner, abs(first - second), secret=secret, public=public)
        return ()


def points_thrown(amount: Roll, kind: str, why: Words, table: Table) -> int:
    """The referee's dice for healing or damage, never below 0."""
    if not amount.count:
        return max(0, amount.plus)
    pips = table.throw(Throw(REFEREE, pips_of(amount), kind, why, lambda pips: ("{}", amount.verdict(pips))))
    return max(0, pips + amount.plus)


class ThrowDamage(Stage, frozen=True):
    """Ruling: a throw that is not a plain sum is made first, and the wound rules take it as a number."""

    amount: Roll
    words: tuple[str, ...]

    def run(self, fight: AnyFight, table: Table) -> Stages:
        points = points_thrown(self.amount, "damage", ("the damage to {@} ({})", self.who, str(self.amount)), table)
        return fight.rules.damage(fight, [fight[self.who]], Roll(0, points), self.words)


def outside_damage(fight: AnyFight, people: tuple[str, ...], amount: Roll, words: tuple[str, ...]) -> Stages:
    fight.rules.check_damage_words(words)
    # The game is asked in either case, since it may have no rule for it.
    stages: Stages = fight.rules.damage(fight, [fight[who] for who in people], amount, words)
    return stages if amount.summed else tuple(ThrowDamage(who, amount, words) for who in people)

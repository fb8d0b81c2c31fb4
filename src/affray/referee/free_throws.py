"""Throws that the referee calls for, outside the combat rules."""

from affray.dice.notation import Roll
from affray.dice.readings import pips_of
from affray.engine.checks import Check, chance_to_beat, chance_words
from affray.engine.fight import Stage, Stages
from affray.engine.questions import REFEREE, Throw
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.engine.words import Words
from affray.names import percent


class FreeThrow(Stage, frozen=True):
    """Some throws, or the first against each of the others."""

    throwers: tuple[tuple[str, Check], ...]
    opposed: bool
    note: str

    def checks(self, fight: AnyFight) -> list[tuple[str, Check]]:
        """As each would throw now."""
        return [(who, check.thrown_by(fight, who)) for who, check in self.throwers if not fight.removed(who)]

    def run(self, fight: AnyFight, table: Table) -> Stages:
        purpose = self.note or ("an opposed throw" if self.opposed else "a free throw")
        throwers = self.checks(fight)
        if self.opposed and (len(throwers) < 2 or fight.removed(self.throwers[0][0])):
            return ()
        if self.opposed:
            (first, own), *rivals = throwers
            chance = percent(chance_to_beat(own, [check for _, check in rivals]))
            table.say(
                "{@} has a {} chance to {}.", first, chance, "beat them all" if rivals[1:] else "win", secret=REFEREE
            )
        results = table.throw_all(
            [
                Throw(
                    who,
                    check.dice(),
                    "free throw",
                    ("{} ({})", purpose, str(check)),
                    check.verdict,
                    chance_words(check),
                )
                for who, check in throwers
            ]
        )
        if self.opposed:
            scores = [(who, check.score(result)) for (who, check), result in zip(throwers, results, strict=True)]
            seen = {who for who, _ in scores[1:] if not (who and fight[who].hidden)}
            for rival in scores[1:]:
                _tell_winner(fight, scores[0], rival, table, only_rival=seen == {rival[0]})
        return ()


def _tell_winner(fight: AnyFight, one: tuple[str, int], other: tuple[str, int], table: Table, only_rival: bool) -> None:
    people, margin = (one[0], other[0]), one[1] - other[1]
    pcs = sum([bool(who) and fight[who].role == "pc" for who in people])
    if not margin:
        table.say("It is a tie between {@} and {@}.", *people, secret=None if pcs else REFEREE)
        return
    winner, loser = people if margin > 0 else people[::-1]
    won = ("{@} wins", winner) if only_rival else ("{@} beats {@}", winner, loser)
    # With a PC's own total, the margin would give an NPC's away. With no PC in it, it is the referee's affair.
    secret = None if pcs == len(people) else REFEREE
    table.say("{} by {}.", won, abs(margin), secret=secret, public=("{}.", won) if pcs else ())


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

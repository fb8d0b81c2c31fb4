"""The dice of a throw that the referee calls for, and how to judge them."""

import re
from typing import Any

from msgspec.structs import replace

from affray.dice.notation import Roll, leading_roll
from affray.dice.readings import Dice, pips_of
from affray.engine.combatant import Combatant
from affray.engine.effects.facts import dms_of
from affray.engine.effects.rule import (
    CHECK,
)
from affray.engine.fight import Fight
from affray.engine.modifiers import Modifiers, itemize, net
from affray.engine.words import Words
from affray.errors import Illegal
from affray.values import Value


class Check(Value, frozen=True):
    """Dice and how to judge them. A game with its own kind of test adds a subclass."""

    roll: Roll
    dms: Modifiers = ()  # what the thrower brings to it

    def thrown_by(self, fight: Fight[Combatant, Any], who: str) -> "Check":
        """With whatever the thrower brings to every throw, such as effects. One die with no target is only a pick."""
        roll = self.roll
        if not who or roll.digits or (roll.count < 2 and roll.need is None):
            return self
        dm = net(dms := dms_of(fight, fight[who], CHECK))
        return replace(self, roll=replace(roll, plus=roll.plus - dm if roll.under else roll.plus + dm), dms=dms)

    @property
    def can_fail(self) -> bool:
        return self.roll.need is not None

    def passes(self, result: Any) -> bool:
        return self.roll.succeeds(result + self.roll.plus)

    def dice(self) -> Dice[Any]:
        return pips_of(self.roll)

    def score(self, result: Any) -> int:
        """The higher wins an opposed throw."""
        made: int = result + self.roll.plus
        return (self.roll.need or 0) - made if self.roll.under else made

    def verdict(self, result: Any) -> Words:
        return ("{}", self.roll.verdict(result))

    def __str__(self) -> str:
        return f"{self.roll}, with {itemize(self.dms)}" if self.dms else str(self.roll)


def leading_amount(text: str) -> tuple[Roll, str]:
    """Six-sided dice or a plain number, and the text that follows, even with no space: `6P`."""
    roll, rest = leading_roll(re.sub(r"(?i)^(\s*\d+)(?=[a-ce-z])", r"\1 ", text))
    if roll.sides != 6:
        raise Illegal("Fights use six-sided dice.")
    return roll, rest

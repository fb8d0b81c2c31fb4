"""Seeing in the dark (traveller-gear.md, "Sights and goggles")."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from affray.engine.effects.attack_rules import AttackRules
from affray.engine.effects.rule import ATTACK
from affray.engine.modifiers import Modifiers, modifiers, overt
from affray.rules.traveller.hazards.options import BUILT_IN_SIGHTS

NIGHT, MAGNIFIES = "night", "magnifies"
PARTIAL_DARKNESS, TOTAL_DARKNESS = 1, 2  # the `night` that sees through each
_BUILT_IN = frozenset(("ACR", "Gauss Rifle"))


def in_the_dark(depth: int, penalty: int, rules: Any, house: AttackRules, kinds: Collection[str]) -> Modifiers:
    """The penalty, unless they see through it. What the target's secrets change of that is private.

    `kinds` is the gun's name, and that of any gun that it is modeled on.
    """
    if not penalty or (not _BUILT_IN.isdisjoint(kinds) and rules.option(BUILT_IN_SIGHTS)):
        return ()
    night = house.amounts(ATTACK, NIGHT)
    real, known = (0 if _best(its) >= depth else penalty for its in (night, overt(night)))
    secret = modifiers(("darkness" if real else "night sight", real - known), private=True)
    return modifiers(("darkness", known)) + secret


def _best(night: Modifiers) -> int:
    """The rules of one effect add up."""
    by_name = Counter[str]()
    for given in night:
        by_name[given.name] += given.value
    return max(by_name.values(), default=0)

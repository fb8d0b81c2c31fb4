"""Seeing in the dark (traveller-gear.md, "Sights and goggles")."""

from collections.abc import Collection
from typing import Any

from affray.engine.effects.attack_rules import AttackRules
from affray.engine.effects.rule import ATTACK
from affray.rules.traveller.hazards.options import BUILT_IN_SIGHTS

NIGHT, MAGNIFIES = "night", "magnifies"
PARTIAL_DARKNESS, TOTAL_DARKNESS = 1, 2  # the `night` that sees through each
_BUILT_IN = frozenset(("ACR", "Gauss Rifle"))


def sees_through(darkness: int, rules: Any, house: AttackRules, kinds: Collection[str]) -> bool:
    """`kinds` is the gun's name, and that of any gun that it is modeled on."""
    if not _BUILT_IN.isdisjoint(kinds) and rules.option(BUILT_IN_SIGHTS):
        return True
    return any(given.value >= darkness for given in house.amounts(ATTACK, NIGHT))

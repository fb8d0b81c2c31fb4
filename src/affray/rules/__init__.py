"""The games. Nothing outside this package names one."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from affray.engine.ruleset import RuleSet
from affray.names import lookup

# Imported on demand, so that a command pays only for the game in hand.
RULE_SETS = {
    "ct-simple": "classic:Simple",
    "ct-updated": "classic:Updated",
    "ct-book": "classic:Book",
    "t5": "t5:Traveller5",
    "megatraveller": "megatraveller:MegaTraveller",
    "sr6": "sr6:Shadowrun6",
}
RULE_SETS = {name: home for name, home in RULE_SETS.items() if find_spec(f"{__name__}.{home.partition(':')[0]}")}


def rule_set(name: str) -> type[RuleSet[Any]]:
    package, _, class_name = lookup(name, RULE_SETS, "rule set").partition(":")
    found: type[RuleSet[Any]] = getattr(import_module(f"{__name__}.{package}"), class_name)
    return found

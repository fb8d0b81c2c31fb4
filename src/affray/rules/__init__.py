"""The games. Nothing outside this package names one."""

from functools import cache
from importlib import import_module
from typing import Any

from affray.engine.ruleset import RuleSet
from affray.errors import Illegal
from affray.names import fold, lookup

ENTRY_POINTS = "affray.rules"

# Imported on demand, so that a command pays only for the game in hand.
RULE_SETS = {
    "ct-simple": "classic:Simple",
    "ct-updated": "classic:Updated",
    "ct-book": "classic:Book",
    "t5": "t5:Traveller5",
    "megatraveller": "megatraveller:MegaTraveller",
    "sr6": "sr6:Shadowrun6",
    "cepheus": "cepheus:Cepheus",
}
_GAMES = {
    "classic": "Classic Traveller",
    "megatraveller": "MegaTraveller",
    "t5": "Traveller5",
    "cepheus": "Cepheus Engine",
    "sr6": "Shadowrun Sixth World",
}
_BUNDLED = {fold(name): home for name, home in RULE_SETS.items()}


@cache
def _installed() -> dict[str, Any]:
    """The entry points of other packages' games. None can take a bundled one's name."""
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS) if fold(entry.name) not in _BUNDLED}


def rule_set_names() -> list[str]:
    return [*RULE_SETS, *sorted(_installed())]


def game_of(name: str) -> str:
    """What players call the game that a bundled rule set is for. It imports none."""
    return _GAMES.get(RULE_SETS[name].partition(":")[0], name)


def is_rule_set(name: str) -> bool:
    return fold(name) in _BUNDLED or fold(name) in map(fold, _installed())


def rule_set(name: str) -> type[RuleSet[Any]]:
    if fold(name) not in _BUNDLED:
        return _load(lookup(name, RULE_SETS | _installed(), "rule set"))
    package, _, class_name = _BUNDLED[fold(name)].partition(":")
    found: type[RuleSet[Any]] = getattr(import_module(f"{__name__}.{package}"), class_name)
    return found


def _load(entry: Any) -> type[RuleSet[Any]]:
    try:
        found = entry.load()
    except Exception as error:  # another package's code can fail in any way
        raise Illegal(f"{entry.name} ({entry.value}) cannot be loaded: {error!r}.") from None
    # A saved fight finds its game again by the class's name.
    if not (isinstance(found, type) and issubclass(found, RuleSet) and getattr(found, "name", "") == entry.name):
        raise Illegal(f'{entry.value} is not a subclass of RuleSet with name = "{entry.name}".')
    return found

"""The referee's own NPCs, which are offered wherever the stock ones are. Games that share characters share these."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from affray.desk.setup.state import PLACING, Entry
from affray.desk.storage.desk_store import DeskStore
from affray.engine.ruleset import RuleSet
from affray.errors import Mistake
from affray.names import fold, lookup, printable
from affray.rules import rule_set

_KIND = "npcs"  # each record is named for its rule set and itself


def _records(store: DeskStore, rules: RuleSet[Any]) -> dict[str, Entry]:
    found = {}
    for key, entry in store.all_of(_KIND).items():
        with suppress(Mistake):  # another package's game, since removed
            if rule_set(key.rpartition(":")[0]).combatant is rules.combatant:
                found[key] = entry
    return found


def own_npcs(store: DeskStore, rules: RuleSet[Any]) -> list[Entry]:
    return sorted(_records(store, rules).values(), key=lambda entry: fold(entry["name"]))


def with_stock(own: Sequence[Entry], rules: RuleSet[Any]) -> list[Entry]:
    """The referee's own, then the stock NPCs with other names."""
    names = {fold(entry["name"]) for entry in own}
    return [*own, *(entry for entry in rules.stock() if fold(entry["name"]) not in names)]


def keep_npc(store: DeskStore, rules: RuleSet[Any], entry: Entry) -> None:
    """Keep an entry that is known to be sound, less its part in one fight. It replaces one of the same name."""
    kept = {key: value for key, value in entry.items() if key not in (*PLACING, "count")}
    kept["name"] = printable(str(kept["name"]))
    if kept.get("role") == "pc":
        del kept["role"]
    with store.transaction():
        for key, other in _records(store, rules).items():
            if fold(other["name"]) == fold(kept["name"]):
                store.discard(_KIND, key)
        store.put(_KIND, f"{rules.name}:{fold(kept['name'])}", kept)


def forget_npc(store: DeskStore, rules: RuleSet[Any], name: str) -> None:
    keys = {entry["name"]: key for key, entry in _records(store, rules).items()}
    store.discard(_KIND, lookup(name, keys, "NPC of your own"))

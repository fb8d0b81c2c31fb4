"""The referee's own NPCs, which are offered wherever the stock ones are. Games that share characters share these."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from affray.desk.setup.state import PLACING, Entry
from affray.desk.storage.desk_store import DeskStore
from affray.desk.table_rules import TableRules
from affray.engine.combatant import PERSONAL
from affray.engine.ruleset import AnyFight, RuleSet
from affray.errors import Mistake
from affray.formats.house_rules import RULE, OwnGear, gear_in, new_to, with_gear
from affray.names import fold, lookup, printable
from affray.rules import rule_set

_KIND = "npcs"  # each record is named for its rule set and itself
_GEAR = "npc gear"  # the table's own gear that each of those has, under the same name
_WORDS = ("name", "side", *PERSONAL)  # which name no gear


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


def _named_in(entries: Sequence[Entry], gear: OwnGear) -> OwnGear:
    """The items that the entries name, and those that they name in turn."""
    text = "|".join(fold(str(value)) for entry in entries for key, value in entry.items() if key not in _WORDS)
    named = [(kind, item) for kind, item in gear if (name := fold(str(item.get("name", "")))) and name in text]
    rest = tuple(pair for pair in gear if pair not in named)
    found = (*named, *_named_in([item for _, item in named], rest)) if named else ()
    return tuple(pair for pair in gear if pair in found)


def _kits(store: DeskStore, rules: RuleSet[Any]) -> list[OwnGear]:
    kept = store.all_of(_GEAR)
    return [tuple(map(tuple, kept[key])) for key in _records(store, rules) if key in kept]


def with_gear_for(store: DeskStore, rules: TableRules, entries: Sequence[Entry]) -> TableRules:
    """The rules, with any of the library's gear that they lack and the entries name."""
    for kit in _kits(store, rules.rule_set()):
        if lacking := new_to(rules.rule_set(), _named_in(entries, kit)):
            rules = rules.with_gear(lacking)
    return rules


def equipped(store: DeskStore, fight: AnyFight, *, under_way: bool = False) -> AnyFight:
    """A copy to try NPCs in, which knows the library's gear. A fight that is under way can take on no written rule."""
    fight = fight.copy()
    for kit in _kits(store, fight.rules):
        with suppress(Mistake):  # it was made for another of the sets that share the library
            rules = with_gear(fight.rules, kit, only_new=True)
            if not under_way or rules.written == fight.rules.written:
                fight.rules = rules
    return fight


def keep_npc(store: DeskStore, rules: RuleSet[Any], entry: Entry, table: TableRules | None = None) -> None:
    """Keep an entry that is known to be sound, less its part in one fight. It replaces one of the same name."""
    kept = {key: value for key, value in entry.items() if key not in (*PLACING, "count")}
    kept["name"] = printable(str(kept["name"]))
    if kept.get("role") == "pc":
        del kept["role"]
    with store.transaction():
        for key, other in _records(store, rules).items():
            if fold(other["name"]) == fold(kept["name"]):
                _discard(store, key)
        store.put(_KIND, key := f"{rules.name}:{fold(kept['name'])}", kept)
        own = tuple(pair for pair in gear_in(table.as_document()) if pair[0] != RULE) if table else ()
        if kit := _named_in([kept], own):
            store.put(_GEAR, key, kit)


def forget_npc(store: DeskStore, rules: RuleSet[Any], name: str) -> None:
    keys = {entry["name"]: key for key, entry in _records(store, rules).items()}
    _discard(store, lookup(name, keys, "NPC of your own"))


def _discard(store: DeskStore, key: str) -> None:
    with store.transaction():
        store.discard(_KIND, key)
        store.discard(_GEAR, key)

"""Foundry's active effects. An export has an actor's characteristics as they are before any of them."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from affray.engine.importing import number_at, part, records_at, text_at
from affray.rules.traveller.importing.draft import Draft

# Older exports give a mode's place in this list. Unless a change has a priority, they are applied in this order too.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}


def apply_effects(
    actor: Mapping[str, Any], scores: dict[str, int], draft: Draft, place: str, armor: dict[str, int] | None = None
) -> dict[str, int]:
    """A game that has a use for what effects add to armor gives `armor`, which is filled in by their names."""
    changes = [
        (text_at(effect, "name") or text_at(effect, "label") or "an effect", change)
        for effect in _in_force(actor)
        for change in records_at(effect, "system", "changes") or records_at(effect, "changes")
    ]
    scores = dict(scores)
    for name, change in sorted(changes, key=lambda pair: _priority(pair[1])):
        key, mode, amount = text_at(change, "key"), _mode(change), number_at(change, "value")
        said = f"{name}: {mode} {text_at(change, 'value')} to {key.removeprefix('system.')}"
        stat = re.fullmatch(r"(?:system|data)\.characteristics\.(\w+)\.(\w+)", key)
        if armor is not None and key.endswith(".primaryArmor.value") and mode == "add" and amount:
            armor[name] = armor.get(name, 0) + amount
            continue
        if not stat or stat[1] not in scores:
            draft.reader.skip(place, said, "an effect that changes none of the six characteristics")
            continue
        draft.entry.quote("effect", said)
        if stat[2] == "value" and mode in _OPERATIONS and amount is not None:
            scores[stat[1]] = max(0, min(99, _OPERATIONS[mode](scores[stat[1]], amount)))
        else:
            draft.entry.ask("upp", f"An effect is not counted in the UPP ({said}). Should the UPP change?", holds=True)
    return scores


def _in_force(actor: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    effects = records_at(actor, "effects")
    # Up to Foundry 10, the actor has a copy of each item's effects.
    copied = {text_at(effect, "origin").rpartition(".")[2] for effect in effects} - {""}
    for item in records_at(actor, "items"):
        worn = text_at(item, "type") in ("trait", "species") or text_at(item, "system", "equipped") == "equipped"
        if worn and text_at(item, "_id") not in copied:
            effects += [effect for effect in records_at(item, "effects") if effect.get("transfer") is not False]
    return (e for e in effects if e.get("disabled") is not True and part(e, "duration", "expired") is not True)


def _mode(change: Mapping[str, Any]) -> str:
    return text_at(change, "type") or dict(enumerate(_MODES)).get(number_at(change, "mode") or 0, "custom")


def _priority(change: Mapping[str, Any]) -> int:
    given, mode = number_at(change, "priority"), _mode(change)
    return given if given is not None else 10 * _MODES.index(mode if mode in _MODES else "add")

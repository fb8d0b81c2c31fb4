"""Abilities that the tactics never use (simulation.md, "What is not played")."""

from collections.abc import Iterable

from affray.engine.conditions import DEAD
from affray.engine.ruleset import AnyFight
from affray.names import listed

Unplayed = dict[str, list[str]]  # by the name of whoever has them


def unplayed_in(fight: AnyFight) -> Unplayed:
    people = [c for c in fight.roster() if not c.left and c.body.condition != DEAD]
    return {c.name: list(found) for c in people if (found := fight.rules.tactician.unplayed(fight, c))}


def merged(several: Iterable[Unplayed]) -> Unplayed:
    whole: Unplayed = {}
    for each in several:
        for name, abilities in each.items():
            whole[name] = list(dict.fromkeys((*whole.get(name, ()), *abilities)))
    return whole


def unplayed_said(unplayed: Unplayed) -> str:
    owners: dict[str, list[str]] = {}
    for name, abilities in unplayed.items():
        owners.setdefault(listed(abilities), []).append(name)
    said = "; ".join(f"{abilities} ({', '.join(names)})" for abilities, names in owners.items())
    return said and f"Not played: {said}. They may do better than these figures say."

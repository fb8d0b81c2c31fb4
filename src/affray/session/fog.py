"""Whom the players know nothing of."""

from copy import copy
from typing import Any, Protocol, runtime_checkable

from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight
from affray.engine.questions import Choice
from affray.ground.grid import Grid


def unseen(fight: AnyFight, c: Combatant) -> bool:
    """Hidden, not here yet, or an NPC in a square that is not revealed and that no PC has in sight."""
    if c.hidden or c.arrives:
        return True
    grid = fight.ground
    if not isinstance(grid, Grid) or c.role == "pc" or c.place in grid.revealed.squares:
        return False
    return not any(pc.role == "pc" and pc.present and grid.sees(pc, c) for pc in fight.people.values())


@runtime_checkable
class _Targeting(Protocol):
    """A choice of an action, such as a turn's or a suppression declared ahead of it."""

    fight: AnyFight
    actor: Combatant


def as_known(choice: Choice[Any]) -> Choice[Any]:
    """A PC picks targets as if the unseen were hidden, so that no offer, default or refusal names them."""
    if not isinstance(choice, _Targeting) or choice.actor.id != choice.who:
        return choice
    if choice.actor.role != "pc" or not choice.fight.ground.mapped:
        return choice
    known = copy(choice)
    known.fight = choice.fight.copy()
    known.actor = known.fight[choice.who]
    for c in known.fight.people.values():
        c.hidden = c.hidden or (c is not known.actor and unseen(choice.fight, c))
    return known

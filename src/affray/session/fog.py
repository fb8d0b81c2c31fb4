"""Whom the players know nothing of."""

from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight
from affray.ground.grid import Grid


def unseen(fight: AnyFight, c: Combatant) -> bool:
    """Hidden, not here yet, or an NPC in a square that is not revealed and that no PC has in sight."""
    if c.hidden or c.arrives:
        return True
    grid = fight.ground
    if not isinstance(grid, Grid) or c.role == "pc" or c.place in grid.revealed.squares:
        return False
    return not any(pc.role == "pc" and pc.present and grid.sees(pc, c) for pc in fight.people.values())

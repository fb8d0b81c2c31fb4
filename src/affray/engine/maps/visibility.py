"""Which people, squares and sides the players can see."""

from affray.engine.combatant import Combatant
from affray.engine.hooks import EngineFight
from affray.engine.questions import REFEREE
from affray.engine.table import Table
from affray.ground import Place
from affray.ground.grid import Grid


def unseen(fight: EngineFight, c: Combatant) -> bool:
    """Hidden, not here yet, or an NPC who is out of sight."""
    return bool(c.hidden or c.arrives) or (c.role != "pc" and out_of_sight(fight, c.place))


def out_of_sight(fight: EngineFight, place: Place) -> bool:
    """Whether it is a square that is not revealed, and that no PC has in sight."""
    grid = fight.ground
    if not isinstance(grid, Grid) or place in grid.revealed.squares:
        return False
    return not any(grid.clear(c.place, place) for c in lookouts(fight))


def lookouts(fight: EngineFight) -> list[Combatant]:
    """Those through whose eyes the players see."""
    return [c for c in fight.people.values() if c.role == "pc" and _can_look(fight, c)]


def _can_look(fight: EngineFight, c: Combatant) -> bool:
    # In a simultaneous round the fallen still take their turn, and must be able to name a target.
    return c.standing or (c.id in (fight.acting, *fight.waiting) and fight.rules.keeps_turn(c))


def known_as(fight: EngineFight, side: str) -> str:
    """What the players call a side: its name, else that of an ally whom they can see, else nothing."""
    allies = next((alliance for alliance in fight.allies if side in alliance), ())
    seen = {c.side for c in fight.roster() if not unseen(fight, c)}
    return next((name for name in (side, *allies) if name in seen), "")


def lift_surprise(fight: EngineFight, table: Table, announcement: str) -> None:
    """End it. The players hear of that only if they can see who had it."""
    side, fight.surprise = fight.surprise, ""
    if table.logs:
        table.say("{}", announcement, secret=None if known_as(fight, side) else REFEREE)

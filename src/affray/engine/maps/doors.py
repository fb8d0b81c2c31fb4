"""Opening and closing a door on a map. Each game says what that costs."""

from collections.abc import Callable
from typing import Any

from affray.engine.actions import Action, Plan, Verb
from affray.engine.combatant import Combatant
from affray.engine.fight import Stage, Stages
from affray.engine.hooks import EngineFight
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable
from affray.ground.geometry import spell
from affray.ground.grid import Grid

OPEN, CLOSE = "open", "close"


def map_of(fight: EngineFight) -> Grid:
    if not isinstance(fight.ground, Grid):
        raise Inapplicable("This fight has no map.")
    return fight.ground


def door_verbs(plan: Callable[[Any, Any, Action], Plan], cost: str = "") -> tuple[Verb, ...]:
    return tuple(
        Verb(name, f"{cost}a door within reach", plan, takes=("squares", "note"), label=f"{name.title()} door")
        for name in (OPEN, CLOSE)
    )


def in_doorway(fight: EngineFight, door: int) -> list[Combatant]:
    wall_index = map_of(fight).wall_index
    return [c for c in fight.people.values() if c.present and door in wall_index.through(c.place)]


def work_door(fight: EngineFight, actor: Combatant, action: Action) -> Stage:
    """`open` or `close` the nearest door that needs it, or the one at the square named."""
    grid, opening = map_of(fight), action.name == OPEN
    doors = [door for door in grid.wall_index.doors_at(actor.place) if (door in grid.open_doors) != opening]
    if len(action.squares) > 1:
        raise Illegal("Name one square.")
    for square in action.squares:
        grid.check_square(square)
        doors = [door for door in grid.wall_index.doors_at(square) if door in doors]
    if not doors:
        where = f" at {spell(action.squares[0])}" if action.squares else ""
        raise Illegal(f"{actor.name} is next to no {'closed' if opening else 'open'} door{where}.")
    if not opening and any(c is actor or not c.hidden for c in in_doorway(fight, doors[0])):
        raise Illegal("Someone is in the doorway.")
    return WorkDoor(actor.id, doors[0], opening, action.note)


class WorkDoor(Stage, frozen=True):
    door: int
    opening: bool
    label: str = ""

    def run(self, fight: EngineFight, table: Table) -> Stages:
        grid = map_of(fight)
        # The plan ignored hidden people, and one may be in the doorway.
        if not self.opening and in_doorway(fight, self.door):
            table.say("{@} tries to close the door, but something is in the way.", self.who, kind="action")
            return ()
        fight.ground = grid.with_doors((self.door,), self.opening)
        if table.logs:
            name = self.label or f"the door at {spell(grid.wall_index.pieces[self.door].square)}"
            table.say("{@} {} {}.", self.who, "opens" if self.opening else "closes", name, kind="action")
        # Whoever was watching the door now sees who opened it.
        return fight.rules.reactions(fight, fight[self.who], "move") if self.opening else ()

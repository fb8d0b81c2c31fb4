"""What a conscious PC sees is revealed, and stays so (maps.md, "What the players see")."""

from collections.abc import Iterable

from msgspec.structs import replace

from affray.engine.hooks import EngineFight
from affray.engine.maps.visibility import lookouts
from affray.ground import Place
from affray.ground.grid import Grid


def reveal_in_sight(fight: EngineFight) -> None:
    _reveal_from(fight, [c.place for c in lookouts(fight)])


def reveal_since(before: EngineFight, fight: EngineFight, passed: Iterable[tuple[str, Place]]) -> None:
    """After a stage or a ruling, in which some people `passed` through places.

    A PC looks again only if something has changed for them, so what the referee hides stays hidden until then.
    """
    was, grid = before.ground, fight.ground
    if not (isinstance(was, Grid) and isinstance(grid, Grid) and grid.autoreveal):
        return
    same_map = was is grid or replace(was, revealed=grid.revealed) == grid
    looked = {c.place for c in lookouts(before)} if same_map else set()
    now = {c.id: c.place for c in lookouts(fight)}
    _reveal_from(fight, {*now.values(), *(place for who, place in passed if who in now)} - looked)


def _reveal_from(fight: EngineFight, places: Iterable[Place]) -> None:
    if isinstance(grid := fight.ground, Grid) and grid.autoreveal and not grid.is_bare_picture:
        fight.ground = grid.revealed_from(places)

"""What the map shows to whoever is choosing an action."""

from msgspec import Struct

from affray.engine.actions import plan
from affray.engine.maps.doors import map_of
from affray.engine.play.menu import Menu
from affray.engine.questions import REFEREE
from affray.ground.geometry import Square
from affray.session.views.map_view import Watched, reachable, spot_drawn
from affray.session.visibility.players_moves import route_of, spot_of


class Scope(Struct):
    """Where they could go, and what is at hand."""

    moves: list[tuple[str, float]]  # each verb with its metres, the usual one first
    squares: list[tuple[int, int, float]]  # x, y and the metres to get there
    doors: dict[int, Square]  # those they can work, each with the square that names it


class Trace(Struct):
    """A drafted action, as it would lie on the map."""

    route: tuple[Square, ...]
    watched: Watched | None


def scope(menu: Menu, viewer: str = REFEREE) -> Scope:
    wall_index, here = map_of(menu.fight).wall_index, menu.actor.place
    moves = reachable(menu.fight, menu.who, viewer)
    costs = max(moves, key=lambda move: move.allowance).costs if moves else {}
    # A door with a crate behind it has no square beyond.
    beyond = dict.fromkeys(wall_index.doors_at(here), (here[0], here[1]))
    beyond |= {door: square for square, _, doors in reversed(wall_index.steps(here)) for door in doors}
    return Scope(
        [(move.verb, move.allowance) for move in moves], [(*square, cost) for square, cost in costs.items()], beyond
    )


def trace(menu: Menu, line: str, viewer: str = REFEREE) -> Trace:
    fight, grid = menu.fight, map_of(menu.fight)
    planned = plan(fight, menu.actor, menu.read(line))
    spot = spot_of(planned)
    return Trace(
        tuple([square for square in route_of(planned) if not viewer or square in grid.revealed.squares]),
        spot_drawn(grid, menu.who, "planned", spot, viewer) if spot else None,
    )

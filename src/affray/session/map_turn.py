"""What the map shows to whoever is choosing an action."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from affray.engine.actions import plan
from affray.engine.doors import map_of
from affray.engine.menu import Menu
from affray.engine.moves import Move
from affray.engine.questions import REFEREE
from affray.ground import Spot
from affray.ground.geometry import Square
from affray.session.map_view import Watched, reachable, spot_drawn
from affray.values import Shared

T = TypeVar("T")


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
    survey, here = map_of(menu.fight).survey, menu.actor.place
    moves = reachable(menu.fight, menu.who, viewer)
    costs = max(moves, key=lambda move: move.allowance).costs if moves else {}
    beyond = {door: square for square, _, doors in reversed(survey.steps(here)) for door in doors}
    return Scope(
        [(move.verb, move.allowance) for move in moves], [(*square, cost) for square, cost in costs.items()], beyond
    )


def trace(menu: Menu, line: str, viewer: str = REFEREE) -> Trace:
    fight, grid = menu.fight, map_of(menu.fight)
    stages = plan(fight, menu.actor, menu.read(line)).stages
    route = [square for move in _within(stages, Move) for square in move.route]
    spot = next((spot for spot in _within(stages, Spot) if spot.squares), None)
    return Trace(
        tuple([square for square in route if not viewer or square in grid.revealed.squares]),
        spot_drawn(grid, menu.who, "planned", spot, viewer) if spot else None,
    )


def _within(value: object, kind: type[T]) -> Iterator[T]:
    """Each game wraps a move or a watched spot in stages of its own."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, Struct | tuple | list) and not isinstance(value, Shared):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from _within(part, kind)

"""Which door or wall is meant, what it is made of, and what is left once it gives way (traveller-gear.md, "Barriers").

A barrier is an effect on the scene or an area. On a map it says what the doors or walls there are made of.
"""

from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from affray.engine.actions import Action
from affray.engine.effects.rule import STACKS, ActiveEffect, Area, Effect
from affray.engine.maps.doors import map_of
from affray.errors import Illegal, Inapplicable, Incomplete
from affray.ground.geometry import UNIT, Square, apart, center, clearance, joining, meets, spell, squares_along
from affray.ground.grid import Grid
from affray.ground.layout import BLOCK, DOOR, WALL, WINDOW, Piece
from affray.names import fold, listed
from affray.rules.traveller.character import Traveller, TravellerFight

BARRIER, LOCKED, UNPOWERED = "barrier", "locked", "unpowered"
# Ruling: what a map's pieces are, unless the referee says otherwise.
_USUAL = {DOOR: "sliding door", WINDOW: "partition", WALL: "bulkhead", BLOCK: "bulkhead"}


class Barrier(Struct, frozen=True):
    kind: Effect
    damage: float
    states: frozenset[str]  # the folded names of the effects that lie on it
    number: int = -1  # on a map, that of its piece
    part: Piece | None = None  # the stretch that a hole would take out

    def figure(self, name: str) -> int:
        return self.kind.table(BARRIER).get(name, 0)

    @property
    def name(self) -> str:
        return f"the {self.kind.name}" + (f" at {spell(self.part.square)}" if self.part else "")

    @property
    def jammed(self) -> bool:
        return bool(self.damage and self.figure("valve"))

    @property
    def stuck(self) -> str:
        """Why it does not simply open."""
        return "jammed" if self.jammed else next((state for state in (LOCKED, UNPOWERED) if state in self.states), "")


def _marks(effects: list[ActiveEffect]) -> frozenset[str]:
    return frozenset([active.effect.key.removeprefix(STACKS) for active in effects])


def _is_record(active: ActiveEffect, part: Piece) -> bool:
    """Whether it keeps count of the damage to that stretch."""
    is_door = bool(active.effect.table(BARRIER).get("door"))
    return bool(active.damage) and active.area == Area(part.square, 0) and is_door == (part.kind == DOOR)


def barrier_of(fight: TravellerFight, number: int, part: Piece) -> Barrier:
    """Of the effects that reach it, the one on the smallest area says what it is."""
    x1, y1, x2, y2 = part.line
    scale = map_of(fight).scale

    def reaches(area: Area) -> bool:
        x, y = center(area.place)  # type: ignore[arg-type]
        return hypot(x - (x1 + x2) / 2, y - (y1 + y2) / 2) <= max(area.radius / scale, 0.75) * UNIT

    lying = [a for a in fight.effects if not a.damage and (not a.area or reaches(a.area))]
    kinds = [a for a in lying if (table := a.effect.table(BARRIER)) and bool(table.get("door")) == (part.kind == DOOR)]
    chosen = min(reversed(kinds), key=lambda active: active.area.radius if active.area else float("inf"), default=None)
    kind = chosen.effect if chosen else fight.rules.effect_named(_USUAL[part.kind])
    return Barrier(kind, sum([a.damage for a in fight.effects if _is_record(a, part)]), _marks(lying), number, part)


def door_of(fight: TravellerFight, number: int) -> Barrier:
    return barrier_of(fight, number, map_of(fight).wall_index.pieces[number])


def barrier_meant(fight: TravellerFight, actor: Traveller, action: Action) -> Barrier:
    """On a map, the first thing in the way of the square named, or else a closed door within reach."""
    if not fight.ground.mapped:
        return _named(fight, action.note)
    grid = map_of(fight)
    if len(action.squares) > 1:
        raise Illegal("Name one square.")
    for square in action.squares:
        grid.check_square(square)
        return barrier_of(fight, *_first_in_the_way(grid, actor.place, square))
    for door in grid.wall_index.doors_at(actor.place):
        if door not in grid.open_doors:
            return door_of(fight, door)
    raise Incomplete("Name a square in or behind the door or wall.")


def _named(fight: TravellerFight, name: str) -> Barrier:
    """With no map, the action's note picks among several."""
    if not (barriers := [active for active in fight.effects if active.effect.table(BARRIER)]):
        raise Inapplicable("There is no barrier here. The referee adds one: effect scene sliding door")
    named = [active for active in barriers if len(barriers) < 2 or fold(name) in fold(active.effect.name)]
    if not named:
        raise Illegal(f"Name the {listed([active.effect.name for active in barriers], 'or')}.")
    active = named[0]
    return Barrier(active.effect, active.damage, _marks([a for a in fight.effects if a.area == active.area]))


def _first_in_the_way(grid: Grid, start: Square, end: Square) -> tuple[int, Piece]:
    line, found = joining(start, end), []
    crossed = set(squares_along(line))
    for number, piece in grid.wall_index.pieces.items():
        if piece.kind == BLOCK:
            x, y = center(piece.square)
            parts = [piece] if piece.square in crossed and clearance(x, y, line) <= UNIT / 2 else []
        elif piece.kind in _USUAL and number not in grid.open_doors and start != end and meets(line, piece.line):
            parts = [piece] if piece.kind == DOOR else [part for part in _stretches(piece) if meets(line, part.line)]
        else:
            continue
        found += [(number, part) for part in parts]
    if not found:
        raise Illegal(f"No door or wall is in the way of {spell(end)}.")
    return min(found, key=lambda pair: squares_to(start, pair[1]))


def _stretches(piece: Piece) -> list[Piece]:
    """Each about a square long."""
    x1, y1, x2, y2 = piece.line
    count = max(1, round(apart((x1, y1), (x2, y2)) / UNIT))
    points = [(x1 + (x2 - x1) * n // count, y1 + (y2 - y1) * n // count) for n in range(count + 1)]
    return [Piece(piece.kind, (*points[n], *points[n + 1])) for n in range(count)]


def squares_to(place: Square, part: Piece) -> float:
    """To its middle."""
    x1, y1, x2, y2 = part.line
    return apart(center(place), ((x1 + x2) // 2, (y1 + y2) // 2)) / UNIT


def keep_damage(fight: TravellerFight, barrier: Barrier, damage: float) -> None:
    if part := barrier.part:
        others = [active for active in fight.effects if not _is_record(active, part)]
        record = [ActiveEffect(barrier.kind, area=Area(part.square, 0), damage=damage)] if damage else []
        fight.effects = (*others, *record)
    else:
        own = _own_effect(fight, barrier)
        fight.effects = tuple([replace(a, damage=damage) if a is own else a for a in fight.effects])


def _own_effect(fight: TravellerFight, barrier: Barrier) -> ActiveEffect | None:
    return next((active for active in fight.effects if active.effect.key == barrier.kind.key), None)


def clear_away(fight: TravellerFight, barrier: Barrier) -> None:
    """A door goes whole, and a wall loses one stretch."""
    if not barrier.part:
        own = _own_effect(fight, barrier)
        fight.effects = tuple([active for active in fight.effects if active is not own])
        if not any(active.effect.table(BARRIER) for active in fight.effects):
            fight.effects = tuple([a for a in fight.effects if _marks([a]).isdisjoint((LOCKED, UNPOWERED))])
        return
    keep_damage(fight, barrier, 0)
    grid = map_of(fight)
    whole, hole, layout = grid.wall_index.pieces[barrier.number], barrier.part, grid.layout
    ends = ((*whole.line[:2], *hole.line[:2]), (*hole.line[2:], *whole.line[2:]))
    left = [Piece(whole.kind, line) for line in ends if line[:2] != line[2:]]
    layout = replace(layout, erased=tuple(sorted((*layout.erased, barrier.number))), drawn=(*layout.drawn, *left))
    fight.ground = replace(grid, layout=layout)

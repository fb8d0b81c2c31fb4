"""A fight on a map: every place is a square."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from math import atan2, ceil, cos, dist, radians, sin
from typing import ClassVar, Self

from msgspec.structs import replace

from affray.errors import Illegal
from affray.ground import F, Figure, Ground, Place, Spot, Stride
from affray.ground.field_of_view import newly_seen
from affray.ground.geometry import Square, apart, bearing, read_square, spell, touching
from affray.ground.layout import USUAL_SCALE, Alignment, Layout, Picture, Region
from affray.ground.paths import Squares, Way, outward, shortest
from affray.ground.step_table import GLASS, SOLID, STRAIGHT, Crossed, around
from affray.ground.viewpoint import Viewpoint
from affray.ground.walls import WallIndex, wall_index_of
from affray.values import Value

SIGHT, COVER = "sight", "cover"
ARMS_LENGTH = 1.5  # metres; the most that touching squares count as
_SLACK = 1e-6  # keeps exactly 45 degrees inside an arc, and exactly 12 m inside a walk


class Call(Value, frozen=True):
    """The referee's word on sight or cover from one square to another."""

    what: str
    start: Square
    end: Square
    verdict: bool


class Grid(Ground, frozen=True, dict=True):
    mapped: ClassVar[bool] = True

    layout: Layout
    scale: float = USUAL_SCALE  # metres to a square
    opened: tuple[int, ...] = ()  # doors, in order
    revealed: Region = Region()
    calls: tuple[Call, ...] = ()
    picture: Picture | None = None
    alignment: Alignment | None = None
    autoreveal: bool = False  # whether what the PCs see is revealed

    @cached_property
    def wall_index(self) -> WallIndex:
        return wall_index_of(self.layout)

    @cached_property
    def open_doors(self) -> Crossed:
        return frozenset(self.opened)

    @cached_property
    def _clear(self) -> Crossed:
        return self.open_doors | {GLASS}

    def with_doors(self, doors: Iterable[int], opened: bool) -> Self:
        now = self.open_doors.union(doors) if opened else self.open_doors.difference(doors)
        changed = replace(self, opened=tuple(sorted(now)))
        vars(changed)["wall_index"] = self.wall_index
        return changed

    # Places

    def read_place(self, raw: object) -> Place:
        self.check_standing(square := self.read_spot(raw))
        return square

    def read_spot(self, raw: object) -> Place:
        square = dict(self.layout.floor.marks).get(str(raw).strip().upper()) or read_square(raw)
        self.check_square(square)
        return square

    def check_square(self, square: Square) -> None:
        if not self.layout.holds(square):
            last = (self.layout.width - 1, self.layout.height - 1)
            raise Illegal(f"{spell(square)} is off the map, which runs from 0,0 to {spell(last)}.")

    def check_standing(self, square: Square) -> None:
        self.check_square(square)
        if not self.wall_index.standable(square):
            raise Illegal(f"{spell(square)} is in {'an obstacle' if square in self.wall_index.crates else 'a wall'}.")
        if not self.wall_index.through(square) <= self.open_doors:
            raise Illegal(f"{spell(square)} is in a closed door.")

    def describe(self, place: Place) -> str:
        return spell(place)

    def room_near(self, place: Place, taken: Collection[Place]) -> Place:
        for square, _ in outward(self.wall_index, place, self.open_doors, ()):
            if square not in taken:
                return square
        raise Illegal(f"there is no free square in the room at {spell(place)}.")

    # Distance, sight and cover

    def distance(self, a: Figure, b: Figure) -> float:
        return _distance(a.place[0] - b.place[0], a.place[1] - b.place[1], self.scale)

    def gap(self, a: Figure, b: Figure) -> float:
        return round(apart(a.place, b.place) * self.scale, 6)

    def called(self, what: str, start: Square, end: Square) -> bool | None:
        return next((c.verdict for c in self.calls if (c.what, c.start, c.end) == (what, start, end)), None)

    def clear(self, a: Square, b: Square) -> bool:
        """Whether each square can be seen from the other."""
        if self.calls and (verdict := self.called(SIGHT, a, b)) is not None:
            return verdict
        return self.wall_index.between(a, b) <= self._clear

    def sheltered(self, firer: Square, target: Square) -> bool:
        if self.calls and (verdict := self.called(COVER, firer, target)) is not None:
            return verdict
        return self.wall_index.shelters(firer, target)

    def sees(self, a: Figure, b: Figure) -> bool:
        return self.clear(a.place, b.place)

    def shelters(self, firer: Figure, target: Figure) -> bool:
        return self.sheltered(firer.place, target.place)

    def neighbors(self, target: Figure, others: Iterable[F]) -> list[F]:
        here = target.place
        found = [o for o in others if touching(here, o.place) and o.id != target.id and self.clear(here, o.place)]
        return sorted(found, key=lambda other: apart(here, other.place))

    def displaced(self, origin: Place, place: Place, metres: float, degrees: float) -> tuple[Place, float]:
        # Rows run down the page, so a larger angle is clockwise.
        angle = atan2(place[1] - origin[1], place[0] - origin[0]) + radians(degrees)
        dx, dy = cos(angle) * metres / self.scale, sin(angle) * metres / self.scale
        parts, reached = ceil(2 * metres / self.scale), place
        for part in range(1, parts + 1):
            square = (place[0] + round(dx * part / parts), place[1] + round(dy * part / parts))
            if not self.layout.holds(square) or not self.wall_index.between(place, square) <= self.open_doors:
                break
            if self.wall_index.standable(square) and self.wall_index.through(square) <= self.open_doors:
                reached = square
        return reached, 0.0

    def passes_near(self, a: Figure, b: Figure, place: Place, metres: float) -> bool:
        (x, y), (dx, dy) = a.place, (b.place[0] - a.place[0], b.place[1] - a.place[1])
        share = max(0.0, min(((place[0] - x) * dx + (place[1] - y) * dy) / (dx * dx + dy * dy or 1), 1.0))
        nearest = (x + share * dx, y + share * dy)
        within = dist(nearest, place) * self.scale <= metres + _SLACK
        return within and self.clear(place, (round(nearest[0]), round(nearest[1])))

    # Revealing

    @property
    def is_bare_picture(self) -> bool:
        """Its walls are only painted, so nothing says how far anyone sees."""
        return bool(self.picture) and not self.wall_index.tall_walls

    def revealed_from(self, origins: Iterable[Square]) -> Self:
        """With each square that is in sight of any of these revealed, and the walls that touch those."""
        if not (origins := list(origins)):
            return self
        unknown, seen = [set(range(self.layout.width)) for _ in range(self.layout.height)], set[Square]()
        for x, y, length in self.revealed.runs:
            unknown[y].difference_update(range(x, x + length))
        if not any(unknown):
            return self
        for origin in origins:
            calls = {c.end: c.verdict for c in self.calls if (c.what, c.start) == (SIGHT, origin)}
            in_sight = dict.fromkeys(newly_seen(self.wall_index, origin, self._clear, unknown), True) | calls
            for (x, y), verdict in in_sight.items():
                if verdict and self.layout.holds((x, y)):
                    seen.add((x, y))
                    unknown[y].discard(x)
        added = seen.union(self.wall_index.walls_around(seen.union(origins))) - self.revealed.squares
        return replace(self, revealed=self.revealed.plus(added)) if added else self

    # Arcs and watched spots

    def in_arc(self, firer: Figure, targets: Sequence[Figure], degrees: float) -> bool:
        bearings = sorted([bearing(firer.place, target.place) for target in targets if target.place != firer.place])
        if len(bearings) < 2:
            return True
        widest_gap = max([after - before for before, after in pairwise((*bearings, bearings[0] + 360))])
        return 360 - widest_gap <= degrees + _SLACK

    def spot_around(self, target: Figure) -> Spot:
        steps = self.wall_index.steps(target.place)
        return Spot(squares=(target.place, *(square for square, _, doors in steps if not doors)))

    def spot_on(self, watcher: Figure, places: Sequence[Place]) -> Spot:
        for square in places:
            self.check_square(square)
            # A square behind a closed door can be watched.
            walled = all(
                SOLID in self.wall_index.between(watcher.place, part) for part in self.wall_index.doorway(square)
            )
            if walled and not self.clear(watcher.place, square):
                raise Illegal(f"A wall hides {spell(square)}.")
        return Spot(squares=tuple(dict.fromkeys(places)))

    def arc_toward(self, firer: Figure, target: Figure, degrees: float) -> Spot:
        return self.arc_on(firer, target.place, degrees)

    def arc_on(self, firer: Figure, place: Place, degrees: float) -> Spot:
        self.check_square(place)
        return Spot(squares=(place,), origin=firer.place, degrees=degrees)

    def covers(self, spot: Spot, figure: Figure) -> bool:
        return spot.person == figure.id if spot.person else self.takes_in(spot, figure.place)

    def takes_in(self, spot: Spot, square: Square) -> bool:
        if spot.origin is None:
            return any(square in self.wall_index.doorway(watched) for watched in spot.squares)
        return _arc_test(spot)(square)

    def region_of(self, spot: Spot) -> Region:
        """A watched spot's squares, or those of an arc that no wall hides."""
        if spot.origin is None:
            return Region.of(square for watched in spot.squares for square in self.wall_index.doorway(watched))
        calls = tuple([(c.end, c.verdict) for c in self.calls if (c.what, c.start) == (SIGHT, spot.origin)])
        return _arc_region(self.wall_index, spot, self._clear, calls)

    # Moving

    def metres(self, cost: int) -> float:
        return round(cost * self.scale / STRAIGHT, 6)

    def _budget(self, metres: float) -> float:
        return metres * STRAIGHT / self.scale + _SLACK

    def reach(self, start: Square, stride: Stride) -> dict[Square, float]:
        """Each square where the move could end, with its cost in metres, cheapest first."""
        found = _within(self.wall_index, start, self.open_doors, stride.barred, self._budget(stride.most))
        metres = [self.metres(cost) for cost in range(found[-1][1] + 1)] if found else []
        return {square: metres[cost] for square, cost in found if square not in stride.taken or not cost}

    def can_step(self, start: Place, end: Place) -> bool:
        for square, _, doors in self.wall_index.steps(start):
            if square == end:
                return doors <= self.open_doors
        return False

    def way_to(self, start: Square, goal: Square, stride: Stride) -> Way:
        """Right up to someone's square, by way of a free one beside it, and through closed doors if need be."""
        # The way across an empty map usually serves, and is the same in every fight.
        way = shortest(self.wall_index, start, goal)
        inner = way[1:-1]
        free = all(doors <= self.open_doors and square not in stride.barred for square, _, doors in inner)
        if not way or (free and not (inner and inner[-1][0] in stride.taken)):
            return way
        barred = stride.barred.union(stride.taken.intersection(around(goal))) - {goal}
        return shortest(self.wall_index, start, goal, self.open_doors, barred, True) or way

    def passable(self, way: Way, stride: Stride) -> Way:
        """As much of a way as comes before a closed door or an enemy."""
        for index, (square, _, doors) in enumerate(way):
            if index and (square in stride.barred or not doors <= self.open_doors):
                return way[:index]
        return way

    def route_to(self, mover: Figure, goal: Figure, stride: Stride) -> tuple[Place, ...]:
        way = self.passable(self.way_to(mover.place, goal.place, stride)[:-1], stride)
        wanted, most = self._budget(stride.metres) - 2 * _SLACK, self._budget(stride.most)
        end = 0
        for index, (square, cost, _) in enumerate(way):
            if cost > most:
                break
            if square not in stride.taken:
                end = index
                if cost >= wanted:
                    break
        return (mover.place, *[square for square, _, _ in way[1 : end + 1]])

    def route_away(self, mover: Figure, threat: Figure, stride: Stride) -> tuple[Place, ...]:
        # A distance is rounded up to a whole step, where the move allows it.
        rounded = replace(stride, most=min(stride.most, stride.metres + self.scale * 0.99))
        there = threat.place
        end = max(self.reach(mover.place, rounded), key=lambda square: apart(square, there))
        return self.route_through(mover, (end,), stride)

    def route_through(self, mover: Figure, places: Sequence[Place], stride: Stride) -> tuple[Place, ...]:
        route, spent = [mover.place], 0
        for square in places:
            self.check_standing(square)
            # They may stay on their own square, even if they share it.
            if square != mover.place and (square in stride.barred or (square == places[-1] and square in stride.taken)):
                raise Illegal(f"Someone is at {spell(square)}.")
            way = shortest(self.wall_index, route[-1], square, self.open_doors, stride.barred)
            if not way:
                raise Illegal(self._why_not(route[-1], square))
            route += [square for square, _, _ in way[1:]]
            spent += way[-1][1]
        if spent > self._budget(stride.most):
            length = f"{self.metres(spent):g} m"
            raise Illegal(f"The way to {spell(route[-1])} is {length}, and this move covers {stride.most:g} m.")
        return tuple(route)

    def _why_not(self, start: Square, end: Square) -> str:
        if shortest(self.wall_index, start, end, self.open_doors):
            return f"An enemy bars the way to {spell(end)}."
        if shortest(self.wall_index, start, end):
            return f"A closed door bars the way to {spell(end)}."
        return f"There is no way to {spell(end)}."


@lru_cache(maxsize=1 << 14)
def _distance(dx: int, dy: int, scale: float) -> float:
    metres = round(apart((0, 0), (dx, dy)) * scale, 6)
    return min(metres, ARMS_LENGTH) if touching((0, 0), (dx, dy)) else metres


@lru_cache(maxsize=1 << 8)
def _arc_test(arc: Spot) -> Callable[[Square], bool]:
    origin, facing, half = arc.origin, bearing(arc.origin, arc.squares[0]), arc.degrees / 2 + _SLACK
    return lambda square: not half < abs(bearing(origin, square) - facing) < 360 - half and square != origin


@lru_cache(maxsize=64)
def _arc_region(
    wall_index: WallIndex, arc: Spot, transparent: Crossed, calls: tuple[tuple[Square, bool], ...]
) -> Region:
    """Remembered, since it is drawn at every step while the arc lasts."""
    opaque = [wall for wall, what in wall_index.tall_walls if what not in transparent]
    viewpoint, called = Viewpoint(arc.origin, opaque), dict(calls)
    inside = filter(wall_index.standable, filter(_arc_test(arc), wall_index.layout.squares()))
    return Region.of(square for square in inside if (called[square] if square in called else viewpoint.sees(square)))


@lru_cache(maxsize=32)
def _within(
    wall_index: WallIndex, start: Square, opened: Crossed, barred: Squares, budget: float
) -> tuple[tuple[Square, int], ...]:
    return tuple(takewhile(lambda found: found[1] <= budget, outward(wall_index, start, opened, barred)))

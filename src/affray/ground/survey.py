"""What a layout's walls let through.

An answer names the doors on the way and does not ask whether they are open, so it outlasts any opening and closing.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from affray.ground.geometry import POST, UNIT, Segment, Square, center, clearance, joining, meets, squares_along
from affray.ground.layout import BLOCK, CRATE, DOOR, LOW, WALL, WINDOW, Layout

# What a line crosses: doors by their numbers, and these.
SOLID, GLASS = -1, -2
Crossed = frozenset[int]
NOTHING: Crossed = frozenset()
WALLED: Crossed = frozenset({SOLID})

STRAIGHT, DIAGONAL = 2, 3  # what a step costs, in half squares
Step = tuple[Square, int, Crossed]  # where to, the cost and the doors

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_AROUND = (*_SIDES, (1, 1), (-1, 1), (-1, -1), (1, -1))
_COSTS = (STRAIGHT,) * 4 + (DIAGONAL,) * 4
_BACK = tuple(_AROUND.index((-dx, -dy)) for dx, dy in _AROUND)
_CRATE_INSET = 10


def _edges(square: Square, inset: int = 0) -> list[Segment]:
    """In the order of `_SIDES`."""
    left, top = square[0] * UNIT + inset, square[1] * UNIT + inset
    right, bottom = left + UNIT - 2 * inset, top + UNIT - 2 * inset
    return [
        (right, top, right, bottom),
        (left, bottom, right, bottom),
        (left, top, left, bottom),
        (left, top, right, top),
    ]


def around(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in _AROUND]


@lru_cache(maxsize=1 << 12)
def _lie(x1: int, y1: int, x2: int, y2: int) -> tuple[bool, tuple[int, ...]]:
    """Whether a wall runs through the center of square 0,0, and which steps from there meet it."""
    wall = (x1, y1, x2, y2)
    steps = tuple([index for index, other in enumerate(_AROUND) if meets(joining((0, 0), other), wall)])
    return clearance(*center((0, 0)), wall) <= POST, steps


class Footing:
    """Every step on a map, as a byte for each square, since a run may cross them all.

    A cell is a square's number. Cells are in the order of their squares, and take in a border round the map.
    """

    def __init__(self, survey: "Survey", tall: dict[Square, list[tuple[Segment, int]]]) -> None:
        width, height = survey.layout.width, survey.layout.height
        self._column = height + 2
        self.offsets = offsets = [dx * self._column + dy for dx, dy in _AROUND]
        self.free = free = bytearray([255]) * ((width + 2) * self._column)  # a bit for each of `_AROUND`
        self.doors: dict[tuple[int, int], Crossed] = defaultdict(frozenset)  # by cell and direction
        self.through: dict[Square, Crossed] = {}
        for (x, y), walls in tall.items():
            cell, left, top, on_map = self.cell((x, y)), x * UNIT, y * UNIT, 0 <= x < width and 0 <= y < height
            for (x1, y1, x2, y2), what in walls:
                # As it would lie if this were square 0,0. Most walls then lie alike, so little has to be worked out.
                on_center, steps = _lie(x1 - left, y1 - top, x2 - left, y2 - top)
                if on_center:
                    self.through[x, y] = self.through.get((x, y), NOTHING) | {what}
                for out in steps if on_map else ():
                    other, back = cell + offsets[out], _BACK[out]
                    if what < 0:
                        free[cell] &= ~(1 << out)
                        free[other] &= ~(1 << back)
                    else:
                        self.doors[cell, out] |= {what}
                        self.doors[other, back] |= {what}
        walled = [square for square, found in self.through.items() if SOLID in found or GLASS in found]
        self.filled = {*survey.blocks, *survey.crates, *walled}
        border = [(x, y) for x in range(-1, width + 1) for y in (-1, height)]
        border += [(x, y) for x in (-1, width) for y in range(height)]
        for cell in map(self.cell, (*border, *filter(survey.layout.holds, self.filled))):
            for offset, back in zip(offsets, _BACK, strict=True):
                if 0 <= cell + offset < len(free):
                    free[cell + offset] &= ~(1 << back)
        # The offset and cost of each step that a byte allows.
        ways = list(enumerate(zip(offsets, _COSTS, strict=True)))
        self.moves = [[way for out, way in ways if bits >> out & 1] for bits in range(256)]
        self.passable = lru_cache(16)(self._passable)

    def cell(self, square: Square) -> int:
        return (square[0] + 1) * self._column + square[1] + 1

    def square(self, cell: int) -> Square:
        return cell // self._column - 1, cell % self._column - 1

    def _passable(self, opened: Crossed) -> bytearray:
        """`free`, without the steps through a closed door."""
        free = self.free.copy()
        for (cell, out), doors in self.doors.items():
            if not doors <= opened:
                free[cell] &= ~(1 << out)
        return free


class Survey:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.pieces = dict(layout.pieces())
        self.blocks = {piece.square for piece in self.pieces.values() if piece.kind == BLOCK}
        self.crates = {piece.square for piece in self.pieces.values() if piece.kind == CRATE}
        self._tall: dict[Square, list[tuple[Segment, int]]] = defaultdict(list)
        self._low: dict[Square, list[tuple[Segment, int]]] = defaultdict(list)
        for number, piece in self.pieces.items():
            if piece.kind in (WALL, DOOR, WINDOW):
                self._file(self._tall, piece.line, {WALL: SOLID, WINDOW: GLASS}.get(piece.kind, number))
            elif piece.kind == LOW:
                self._file(self._low, piece.line, number)
        for x, y in self.blocks:
            for (dx, dy), edge in zip(_SIDES, _edges((x, y)), strict=True):
                if (x + dx, y + dy) not in self.blocks:
                    self._file(self._tall, edge, SOLID)
        for square in self.crates:
            self._low[square] += [(edge, SOLID) for edge in _edges(square, _CRATE_INSET)]
        self.between = lru_cache(1 << 16)(self._between)
        self.shelters = lru_cache(1 << 16)(self._shelters)
        self.steps = lru_cache(None)(self._steps)
        self.doors_at = lru_cache(1 << 12)(self._doors_at)
        self.doorway = lru_cache(1 << 10)(self._doorway)

    @staticmethod
    def _file(index: dict[Square, list[tuple[Segment, int]]], line: Segment, what: int) -> None:
        for square in squares_along(line, POST + 1):
            index[square].append((line, what))

    def crossing(self, a: Square, b: Square, squares: Iterable[Square]) -> Crossed:
        """What the line between two centers crosses in those squares."""
        line, found = None, NOTHING
        for square in squares:
            for wall, what in self._tall.get(square, ()):
                line = line or joining(a, b)
                if meets(line, wall):
                    if what == SOLID:
                        return WALLED
                    found |= {what}
        return found

    def _between(self, a: Square, b: Square) -> Crossed:
        return NOTHING if a == b else self.crossing(a, b, squares_along(joining(a, b)))

    @cached_property
    def footing(self) -> Footing:
        return Footing(self, self._tall)

    def through(self, square: Square) -> Crossed:
        """What runs through the square's center."""
        return self.footing.through.get(square, NOTHING)

    def standable(self, square: Square) -> bool:
        return self.layout.holds(square) and square not in self.footing.filled

    def _steps(self, square: Square) -> tuple[Step, ...]:
        if not self.layout.holds(square):
            return ()
        footing, cell = self.footing, self.footing.cell(square)
        return tuple(
            [
                (other, _COSTS[out], footing.doors.get((cell, out), NOTHING))
                for out, other in enumerate(around(square))
                if footing.free[cell] >> out & 1
            ]
        )

    def low_beside(self, square: Square) -> list[Segment]:
        return [wall for near in (square, *around(square)) for wall, _ in self._low.get(near, ())]

    def _shelters(self, firer: Square, target: Square) -> bool:
        """Whether the line crosses something low in the target's square or one that touches it."""
        near = self.low_beside(target)
        if not near or firer == target:
            return False
        # The last stretch of the line, which stops short of the far edges of those squares.
        x, y, far_x, far_y = joining(target, firer)
        share = min(1.0, (1.5 * UNIT - 2 * POST) / max(abs(far_x - x), abs(far_y - y)))
        stretch = (x, y, x + round((far_x - x) * share), y + round((far_y - y) * share))
        return any(meets(stretch, wall) for wall in near)

    def _doors_at(self, square: Square) -> tuple[int, ...]:
        """Those that a step from the square would go through, nearest first."""
        x, y = center(square)
        doors = {door for _, _, crossed in self.steps(square) for door in crossed}
        return tuple(sorted(doors, key=lambda door: (clearance(x, y, self.pieces[door].line), door)))

    def _doorway(self, square: Square) -> frozenset[Square]:
        """The square, and if a door is in it or on its edge, all those that step through that door."""
        x, y = center(square)
        own = {door for door in self.doors_at(square) if clearance(x, y, self.pieces[door].line) < 0.75 * UNIT}
        near = (other for door in own for other in squares_along(self.pieces[door].line, UNIT))
        return frozenset([square, *(s for s in near if self.standable(s) and not own.isdisjoint(self.doors_at(s)))])

    def area(self, start: Square) -> set[Square]:
        """The room that a square is in, out to its walls and doors, with the squares that those fill."""
        found, edge = {start}, [start]
        walls = set()
        while edge:
            square = edge.pop()
            for other in around(square):
                if other in found or not self.layout.holds(other):
                    continue
                if other in self.blocks or self.through(other):
                    walls.add(other)
                elif not self.crossing(square, other, (square, other)):
                    found.add(other)
                    edge.append(other)
        return found | walls


@lru_cache(maxsize=8)
def survey_of(layout: Layout) -> Survey:
    return Survey(layout)

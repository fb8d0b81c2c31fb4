"""What a layout's walls let through.

An answer names the doors on the way and does not ask whether they are open, so it outlasts any opening and closing.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from affray.ground.geometry import POST, UNIT, Segment, Square, center, clearance, joining, meets, squares_along
from affray.ground.layout import BLOCK, CRATE, DOOR, LOW, WALL, WINDOW, Layout
from affray.ground.step_table import GLASS, NOTHING, SIDES, SOLID, WALLED, Crossed, Step, StepTable, around

_CRATE_INSET = 10


def _edges(square: Square, inset: int = 0) -> list[Segment]:
    """In the order of `SIDES`."""
    left, top = square[0] * UNIT + inset, square[1] * UNIT + inset
    right, bottom = left + UNIT - 2 * inset, top + UNIT - 2 * inset
    return [
        (right, top, right, bottom),
        (left, bottom, right, bottom),
        (left, top, left, bottom),
        (left, top, right, top),
    ]


class WallIndex:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.pieces = dict(layout.pieces())
        self.blocks = {piece.square for piece in self.pieces.values() if piece.kind == BLOCK}
        self.crates = {piece.square for piece in self.pieces.values() if piece.kind == CRATE}
        self._tall: dict[Square, list[tuple[Segment, int]]] = defaultdict(list)
        self._low: dict[Square, list[tuple[Segment, int]]] = defaultdict(list)
        for number, piece in self.pieces.items():
            if piece.kind in (WALL, DOOR, WINDOW):
                self._add_line(self._tall, piece.line, {WALL: SOLID, WINDOW: GLASS}.get(piece.kind, number))
            elif piece.kind == LOW:
                self._add_line(self._low, piece.line, number)
        self._lines = {square: tuple(found) for square, found in self._tall.items()}  # without the blocks' edges
        for x, y in self.blocks:
            for (dx, dy), edge in zip(SIDES, _edges((x, y)), strict=True):
                if (x + dx, y + dy) not in self.blocks:
                    self._add_line(self._tall, edge, SOLID)
        for square in self.crates:
            self._low[square] += [(edge, SOLID) for edge in _edges(square, _CRATE_INSET)]
        self.between = lru_cache(1 << 16)(self._between)
        self.shelters = lru_cache(1 << 16)(self._shelters)
        self.steps = lru_cache(None)(self._steps)
        self.doors_at = lru_cache(1 << 12)(self._doors_at)
        self.doorway = lru_cache(1 << 10)(self._doorway)

    @staticmethod
    def _add_line(index: dict[Square, list[tuple[Segment, int]]], line: Segment, what: int) -> None:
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

    def obstructs(self, line: Segment) -> bool:
        """Whether a thin wall, a window or any door lies across it."""
        return any(meets(line, wall) for square in squares_along(line) for wall, _ in self._lines.get(square, ()))

    def _between(self, a: Square, b: Square) -> Crossed:
        return NOTHING if a == b else self.crossing(a, b, squares_along(joining(a, b)))

    @cached_property
    def tall_walls(self) -> set[tuple[Segment, int]]:
        """Each line that may block sight, with what it is."""
        return {wall for walls in self._tall.values() for wall in walls}

    @cached_property
    def _tall_columns(self) -> dict[int, list[int]]:
        """By row, in order."""
        columns = defaultdict(list)
        for x, y in sorted(self._tall):
            columns[y].append(x)
        return columns

    def opaque_in(self, row: int, columns: range, transparent: Crossed) -> list[Segment]:
        """The lines that block sight in those squares."""
        tall = self._tall_columns[row]
        within = tall[bisect_left(tall, columns.start) : bisect_left(tall, columns.stop)]
        return [wall for x in within for wall, what in self._tall[x, row] if what not in transparent]

    @cached_property
    def step_table(self) -> StepTable:
        return StepTable(self.layout, self._tall, self.blocks | self.crates)

    def through(self, square: Square) -> Crossed:
        """What runs through the square's center."""
        return self.step_table.through.get(square, NOTHING)

    def standable(self, square: Square) -> bool:
        return self.layout.holds(square) and square not in self.step_table.filled

    def _steps(self, square: Square) -> tuple[Step, ...]:
        return self.step_table.steps(square) if self.layout.holds(square) else ()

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
        # A door can be worked even if a crate fills the square behind it.
        for other in self.crates.intersection(around(square)):
            if (crossed := self.crossing(square, other, (square, other))).isdisjoint((SOLID, GLASS)):
                doors |= crossed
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
        while edge:
            square = edge.pop()
            for other in around(square):
                is_floor = other not in found and self.layout.holds(other) and other not in self._walled
                if is_floor and not self.crossing(square, other, (square, other)):
                    found.add(other)
                    edge.append(other)
        return found.union(self.walls_around(found))

    @cached_property
    def _walled(self) -> set[Square]:
        """The squares that a block fills, or that a wall, window or door runs through."""
        return set(filter(self.layout.holds, self.blocks.union(self.step_table.through)))

    def walls_around(self, squares: Iterable[Square]) -> Iterator[Square]:
        """The walled squares that touch these, perhaps more than once."""
        for square in squares:
            for other in self._walled.intersection(around(square)):
                x, y, far_x, far_y = joining(square, other)
                # One that stands behind a thin wall belongs to the next room.
                if not self.obstructs((x, y, (x + far_x) // 2, (y + far_y) // 2)):
                    yield other


@lru_cache(maxsize=8)
def wall_index_of(layout: Layout) -> WallIndex:
    return WallIndex(layout)

"""All that can be seen from a square, at a cost that goes by how far one sees and not by the size of the map.

A sweep outward, row by row, leaves out what is certainly in a wall's shadow. `Viewpoint` decides the rest.
"""

from collections.abc import Iterator
from math import ceil, floor

from affray.ground.geometry import UNIT, Segment, Square, center
from affray.ground.step_table import Crossed
from affray.ground.viewpoint import Viewpoint
from affray.ground.walls import WallIndex

Span = tuple[float, float]  # of directions, each as squares across for one square up or down
Run = tuple[int, range]  # a row, and some of its columns

_LEVEL = 1e6  # stands for straight across
_HAIR = 1e-9  # closes the seam between the shadows of two walls that meet


def newly_seen(wall_index: WallIndex, origin: Square, transparent: Crossed, unknown: list[set[int]]) -> list[Square]:
    """Which are in sight of the `unknown` squares, given as the columns of each row."""
    walls: set[Segment] = set()
    runs = (run for way in (1, -1) for run in _sweep(wall_index, origin, transparent, way, walls))
    lit = {(x, y) for y, columns in runs if unknown[y] for x in unknown[y].intersection(columns)}
    return list(filter(Viewpoint(origin, walls).sees, lit)) if lit else []


def _sweep(index: WallIndex, origin: Square, transparent: Crossed, way: int, met: set[Segment]) -> Iterator[Run]:
    """The squares that may be in sight, down the map or up it. The walls that it comes to are added to `met`."""
    (x, y), eye, width = origin, center(origin), index.layout.width
    spans: list[Span] = [(-_LEVEL, _LEVEL)]

    def columns(left: float, right: float) -> range:
        return range(max(0, ceil(x + left)), min(width, floor(x + right) + 1))

    for depth, row in enumerate(range(y, index.layout.height if way > 0 else -1, way)):
        near, far, walls = max(0.0, depth - 0.5), depth + 0.5, set[Segment]()
        for left, right in spans:
            crossed = columns(min(left * near, left * far) - 0.5, max(right * near, right * far) + 0.5)
            walls.update(index.opaque_in(row, crossed, transparent))
            yield row, columns(left * depth, right * depth) if depth else crossed
        met |= walls
        spans = _outside(spans, sorted(filter(None, (_shadow(eye, way, wall, far * UNIT) for wall in walls))))
        if not spans:
            return


def _shadow(eye: tuple[int, int], way: int, wall: Segment, deepest: float) -> Span | None:
    """The directions that are blocked by as much of a wall as lies ahead, and no deeper than that."""
    (y1, x1), (y2, x2) = sorted(((y - eye[1]) * way, x - eye[0]) for x, y in (wall[:2], wall[2:]))
    near, far = max(y1, 1), min(y2, deepest)
    if near > far:
        return None
    lean = (x2 - x1) / (y2 - y1) if y2 > y1 else 0
    ends = (x1 + lean * (near - y1)) / near, (x2 - lean * (y2 - far)) / far
    return min(ends) - _HAIR, max(ends) + _HAIR


def _outside(spans: list[Span], shadows: list[Span]) -> list[Span]:
    """What is left of the spans. All three lists are in order."""
    left_over, index, dark_until = [], 0, -_LEVEL
    for left, right in spans:
        while index < len(shadows) and shadows[index][0] <= right:
            start, end = shadows[index]
            if max(left, dark_until) < start:
                left_over.append((max(left, dark_until), start))
            index, dark_until = index + 1, max(dark_until, end)
        if max(left, dark_until) <= right:
            left_over.append((max(left, dark_until), right))
    return left_over

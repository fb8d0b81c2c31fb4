"""Sight from one square to very many. It gives `WallIndex.between`'s answers without walking each line."""

from collections.abc import Iterable
from math import asin, degrees, floor

from affray.ground.geometry import POST, UNIT, Segment, Square, apart, bearing, center, clearance, joining, meets

_MARGIN = POST + 1  # a line that passes this far from a wall misses its posts


class Viewpoint:
    """The walls round a square, filed by each whole degree of bearing that they may block, nearest first."""

    def __init__(self, origin: Square, opaque: Iterable[Segment]) -> None:
        self._origin, eye = origin, center(origin)
        self._walls: list[list[tuple[float, Segment]]] = [[] for _ in range(360)]
        for away, wall in sorted([(clearance(*eye, wall), wall) for wall in opaque]):
            for degree in _degrees_blocked(eye, wall, away):
                self._walls[degree % 360].append((away, wall))

    def sees(self, square: Square) -> bool:
        if square == self._origin or not (walls := self._walls[floor(bearing(self._origin, square)) % 360]):
            return True
        line, length = joining(self._origin, square), apart(self._origin, square) * UNIT + _MARGIN
        for away, wall in walls:
            if away > length:
                break
            if meets(line, wall):
                return False
        return True


def _degrees_blocked(eye: tuple[int, int], wall: Segment, away: float) -> range:
    if away <= _MARGIN:
        return range(360)
    first, last = sorted((bearing(eye, wall[:2]), bearing(eye, wall[2:])))
    if last - first > 180:
        first, last = last, first + 360
    posts = degrees(asin(_MARGIN / away))
    return range(floor(first - posts), floor(last + posts) + 1)

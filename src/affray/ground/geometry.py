"""Lines on a map. They are measured in whole hundredths of a square, so every test is exact."""

import re
from collections.abc import Iterator
from math import atan2, degrees, hypot

from affray.errors import Malformed
from affray.names import plain_minus, printable

Square = tuple[int, int]  # across and down, from 0 at the top left
Segment = tuple[int, int, int, int]

UNIT = 100
# A wall ends in a post this thick, which seals corners and the hairline gaps that map editors leave.
POST = 3


def read_pair(raw: object, what: str = "a square, such as 5,3") -> tuple[float, float]:
    text = plain_minus(" ".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw))
    number = r"(-?\d{1,6}(?:\.\d+)?)"
    match = re.fullmatch(rf"(?i)[\[(]?\s*{number}(?:\s*[,;x\u00d7]\s*|\s+){number}\s*[\])]?", text.strip())
    if not match:
        raise Malformed(f'"{printable(text)[:40]}" is not {what}.')
    return float(match[1]), float(match[2])


def read_square(raw: object, what: str = "a square, such as 5,3") -> Square:
    x, y = read_pair(raw, what)
    if not (x.is_integer() and y.is_integer()):
        raise Malformed(f"{x:g},{y:g} is not {what}. Use whole numbers.")
    return int(x), int(y)


def spell(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def box(*corners: Square) -> list[Square]:
    xs, ys = zip(*corners, strict=True)
    return [(x, y) for y in range(min(ys), max(ys) + 1) for x in range(min(xs), max(xs) + 1)]


def center(square: Square) -> tuple[int, int]:
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def joining(a: Square, b: Square) -> Segment:
    """From center to center."""
    half = UNIT // 2
    return a[0] * UNIT + half, a[1] * UNIT + half, b[0] * UNIT + half, b[1] * UNIT + half


def apart(a: Square, b: Square) -> float:
    return hypot(a[0] - b[0], a[1] - b[1])


def touching(a: Square, b: Square) -> bool:
    return -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1


def bearing(a: Square, b: Square) -> float:
    """In degrees, clockwise from the right of the map."""
    return degrees(atan2(b[1] - a[1], b[0] - a[0])) % 360


def meets(line: Segment, wall: Segment) -> bool:
    """Whether a line of some length touches a wall or one of its posts. Its direction makes no difference."""
    ax, ay, bx, by = line
    px, py, qx, qy = wall
    dx, dy = bx - ax, by - ay
    squared = dx * dx + dy * dy
    side_p, side_q = dx * (py - ay) - dy * (px - ax), dx * (qy - ay) - dy * (qx - ax)
    along_p, along_q = dx * (px - ax) + dy * (py - ay), dx * (qx - ax) + dy * (qy - ay)
    near = POST * POST * squared
    if (side_p * side_p <= near and 0 <= along_p <= squared) or (side_q * side_q <= near and 0 <= along_q <= squared):
        return True
    if side_p * side_q > 0:
        return False
    if side_p == side_q:
        return along_p * along_q < 0
    ex, ey = qx - px, qy - py
    return (ex * (ay - py) - ey * (ax - px)) * (ex * (by - py) - ey * (bx - px)) <= 0


def clearance(x: float, y: float, wall: Segment) -> float:
    """How far a point is from a wall."""
    px, py, qx, qy = wall
    dx, dy = qx - px, qy - py
    share = min(1.0, max(0.0, ((x - px) * dx + (y - py) * dy) / (dx * dx + dy * dy or 1)))
    return hypot(x - px - share * dx, y - py - share * dy)


def squares_along(line: Segment, margin: int = 0) -> Iterator[Square]:
    """Every square that comes within `margin` of the line, and perhaps a few more."""
    ax, ay, bx, by = line if line[0] <= line[2] else (line[2], line[3], line[0], line[1])
    for x in range((ax - margin) // UNIT, (bx + margin) // UNIT + 1):
        top, bottom = ay, by
        if ax != bx:
            top = ay + (max(ax, x * UNIT - margin) - ax) * (by - ay) // (bx - ax)
            bottom = ay + (min(bx, (x + 1) * UNIT + margin) - ax) * (by - ay) // (bx - ax)
        if top > bottom:
            top, bottom = bottom, top
        for y in range((top - margin) // UNIT, (bottom + margin) // UNIT + 1):
            yield x, y


def clipped(x1: float, y1: float, x2: float, y2: float, width: float, height: float) -> tuple[float, ...] | None:
    """The part of a line, in squares, that is on a map of that size or within a square of it."""
    first, last = 0.0, 1.0
    for start, change, size in ((x1, x2 - x1, width), (y1, y2 - y1, height)):
        if change:
            enter, leave = sorted(((-1 - start) / change, (size + 1 - start) / change))
            first, last = max(first, enter), min(last, leave)
        elif not -1 <= start <= size + 1:
            return None
    if first >= last:
        return None
    return x1 + first * (x2 - x1), y1 + first * (y2 - y1), x1 + last * (x2 - x1), y1 + last * (y2 - y1)

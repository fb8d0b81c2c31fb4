"""Adding pieces to a layout."""

from collections import defaultdict
from collections.abc import Iterable
from math import gcd

from msgspec.structs import replace

from affray.ground.layout import DOOR, WALL, WINDOW, Layout, Piece


def drawn_on(layout: Layout, pieces: Iterable[Piece]) -> Layout:
    """A door or window takes the place of any wall along it, which would otherwise seal it."""
    drawn, erased = list(layout.drawn), set(layout.erased)
    walls: dict[tuple[int, int, int], dict[int, Piece]] = defaultdict(dict)  # by their course, then their number
    for number, piece in layout.pieces():
        if piece.kind == WALL:
            walls[_course(piece)][number] = piece

    def add(piece: Piece) -> None:
        if piece.kind == WALL:
            walls[_course(piece)][len(layout.floor.pieces) + len(drawn)] = piece
        drawn.append(piece)

    for piece in pieces:
        along = walls[_course(piece)] if piece.kind in (DOOR, WINDOW) else {}
        near, far = _ends(piece)
        for number, wall in list(along.items()):
            start, end = _ends(wall)
            if start < far and near < end:
                erased.add(number)
                del along[number]
                for a, b in ((start, near), (far, end)):
                    if a < b:
                        add(Piece(WALL, (*a, *b)))
        add(piece)
    return replace(layout, drawn=tuple(drawn), erased=tuple(sorted(erased)))


def _ends(piece: Piece) -> list[tuple[int, int]]:
    return sorted((piece.line[:2], piece.line[2:]))


def _course(piece: Piece) -> tuple[int, int, int]:
    """The same for all pieces on one straight line."""
    (x1, y1), (x2, y2) = _ends(piece)
    steps = gcd(x2 - x1, y2 - y1) or 1
    dx, dy = (x2 - x1) // steps, (y2 - y1) // steps
    return dx, dy, dx * y1 - dy * x1

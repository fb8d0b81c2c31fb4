"""Walls, doors and obstacles as they are typed: `wall 1,1 4,1` or `crate 3,3`."""

import re
from itertools import pairwise

from msgspec.structs import replace

from affray.errors import Illegal, Malformed, within
from affray.ground.drawing import drawn_on
from affray.ground.geometry import UNIT, Square, box, read_square, spell
from affray.ground.grid import Grid
from affray.ground.layout import FILLS, LINES, MOST_PIECES, Piece, check_pieces
from affray.names import one_of, plain_minus, printable

_NUMBER = r"-?\d{1,6}(?:\.\d+)?"


def read_pairs(text: str) -> list[tuple[float, float]]:
    """It raises ValueError, as does unpacking too many or too few, and the caller then gives the usage."""
    numbers = [float(number) for number in re.findall(_NUMBER, text)]
    if not numbers or re.sub(rf"{_NUMBER}|\bto\b|[\s,;()\[\]]", "", text):
        raise ValueError(text)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def read_squares(grid: Grid, text: str) -> tuple[Square, ...]:
    squares = tuple(map(read_square, read_pairs(text)))
    if len(squares) > 2:
        raise ValueError(text)
    for square in squares:
        grid.check_square(square)
    return squares


def read_pieces(grid: Grid, text: str) -> tuple[Piece, ...]:
    word, _, rest = text.partition(" ")
    kind = one_of(word, (*LINES, *FILLS), "thing to draw", prefix=True)
    if kind in FILLS:
        return tuple([Piece.filling(kind, square) for square in box(*read_squares(grid, rest))])
    if len(corners := read_pairs(rest)) < 2:
        raise ValueError(text)
    return tuple([Piece.along(kind, (*a, *b)) for a, b in pairwise(corners)])


def _spell(piece: Piece) -> str:
    if piece.kind in FILLS:
        return f"{piece.kind} {spell(piece.square)}"
    return "{} {:g},{:g} {:g},{:g}".format(piece.kind, *(value / UNIT for value in piece.line))


def changes(grid: Grid) -> dict[str, list[str]]:
    """The `draw` and `erase` of a scenario's map, which `changed` reads."""
    layout = grid.layout
    first_drawn = len(layout.floor.pieces)
    return {
        "draw": [_spell(piece) for number, piece in layout.pieces() if number >= first_drawn],
        "erase": [_spell(layout.floor.pieces[number]) for number in layout.erased if number < first_drawn],
    }


def changed(grid: Grid, draw: object, erase: object) -> Grid:
    layout = grid.layout
    with within("draw"):
        drawn = listed_pieces(grid, draw)
        check_pieces((*layout.floor.pieces, *drawn))
        for piece in drawn:
            if not layout.fits(piece) or piece.line[:2] == piece.line[2:]:
                raise Illegal(f"{_spell(piece)} must join two points from 0,0 to {layout.width},{layout.height}.")
    with within("erase"):
        gone = set(listed_pieces(grid, erase))
        if missing := gone.difference(layout.floor.pieces):
            raise Illegal(f"the map has no {min(map(_spell, missing))}.")
    erased = tuple([number for number, piece in enumerate(layout.floor.pieces) if piece in gone])
    opened = tuple(sorted(grid.open_doors.difference(erased)))
    return replace(grid, layout=drawn_on(replace(layout, erased=erased), drawn), opened=opened)


def listed_pieces(grid: Grid, raw: object) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for line in raw if isinstance(raw, list) else str(raw).splitlines():
        text = printable(plain_minus(str(line)))
        try:
            pieces += read_pieces(grid, text) if text else ()
        except ValueError:
            raise Malformed(f'"{text[:60]}" should be like "wall 1,1 4,1" or "crate 3,3".') from None
        if len(pieces) > MOST_PIECES:
            check_pieces(pieces)
    return tuple(dict.fromkeys(pieces))

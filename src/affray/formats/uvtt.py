"""Universal VTT maps: `.dd2vtt`, `.uvtt` and `.df2vtt`."""

import json
from base64 import b64decode
from itertools import pairwise
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert

from affray.errors import Illegal, Malformed
from affray.formats.pictures import read_picture
from affray.ground.geometry import clipped
from affray.ground.grid import Grid
from affray.ground.layout import DOOR, LOW, WALL, Alignment, Floor, Layout, Piece, check_pieces, check_size
from affray.names import printable

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
MOST_POINTS = 500_000

_Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct):
    x: _Squares
    y: _Squares


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def _parsed(data: bytes) -> _File:
    # Counted before parsing, which would take seconds over millions of points.
    if data.count(b",") > 2 * MOST_POINTS:
        raise Illegal(f"it has more than the limit of {MOST_POINTS:,} points.")
    try:
        return convert(json.loads(data), _File, strict=False)
    except ValidationError as error:
        raise Malformed(f"it is not a Universal VTT map: {printable(str(error))[:200]}.") from None
    except (ValueError, RecursionError):
        raise Malformed("it is not a Universal VTT map, or it is cut short. Export it again.") from None


def read_uvtt(data: bytes) -> Grid:
    file = _parsed(data)
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Point(0, 0)
    width, height = ceil(size.x), ceil(size.y)
    check_size(width, height)
    pieces: list[Piece] = []

    def add(kind: str, a: _Point, b: _Point) -> bool:
        """A cropped export keeps walls that are far off the picture, and some of no length."""
        ends = clipped(a.x - origin.x, a.y - origin.y, b.x - origin.x, b.y - origin.y, width, height)
        if not ends or (piece := Piece.along(kind, ends)).line[:2] == piece.line[2:]:
            return False
        pieces.append(piece)
        return True

    for kind, lines in ((WALL, file.line_of_sight), (LOW, file.objects_line_of_sight)):
        for line in lines or ():
            for a, b in pairwise(line):
                add(kind, a, b)
    opened = [len(pieces) - 1 for portal in file.portals or () if add(DOOR, *portal.bounds) and not portal.closed]
    check_pieces(pieces)
    layout = Layout(width, height, Floor(tuple(pieces)))
    if not file.image:
        return Grid(layout, opened=tuple(opened))
    try:
        # Some tools write a data URL, whose header ends at a comma.
        picture = read_picture(b64decode(file.image.rpartition(",")[2]))
    except ValueError:
        raise Malformed("the picture in it is damaged. Export it again.") from None
    return Grid(layout, opened=tuple(opened), picture=picture, alignment=Alignment(picture.width / size.x))

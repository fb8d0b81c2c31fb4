"""What a map is made of. Each part that can change is a value of its own, so a change stores only itself."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from math import ceil
from typing import Self

from affray.errors import Illegal, Malformed
from affray.ground.geometry import UNIT, Segment, Square
from affray.values import Shared, Value

WALL, DOOR, WINDOW, LOW = LINES = ("wall", "door", "window", "cover")
BLOCK, CRATE = FILLS = ("block", "crate")  # a wall and a low obstacle that fill a square

USUAL_SCALE = 1.5
LONGEST_SIDE = 300  # squares
MOST_PIECES = 100_000
MOST_WALL = 200_000  # squares of length
PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # every browser shows these, and none of them runs a script


class Piece(Value, frozen=True):
    kind: str
    line: Segment  # for one that fills a square, from its top left corner to its bottom right

    @classmethod
    def along(cls, kind: str, ends: Sequence[float]) -> Self:
        """`ends` is x, y, x, y in squares, where whole numbers are the corners of squares."""
        x1, y1, x2, y2 = (round(value * UNIT) for value in ends)
        return cls(kind, (x1, y1, x2, y2))

    @classmethod
    def filling(cls, kind: str, square: Square) -> Self:
        x, y = square
        return cls.along(kind, (x, y, x + 1, y + 1))

    @property
    def square(self) -> Square:
        """The one that its middle is in."""
        x1, y1, x2, y2 = self.line
        return (x1 + x2) // (2 * UNIT), (y1 + y2) // (2 * UNIT)


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise Malformed("a map is at least one square each way.")
    if max(width, height) > LONGEST_SIDE:
        raise Illegal(f"it is {width} x {height} squares, and the limit is {LONGEST_SIDE} x {LONGEST_SIDE}.")


def check_pieces(pieces: Sequence[Piece]) -> None:
    if len(pieces) > MOST_PIECES:
        raise Illegal(f"it has more than the limit of {MOST_PIECES:,} walls, doors and obstacles.")
    length = sum([max(abs(x2 - x1), abs(y2 - y1)) for x1, y1, x2, y2 in (piece.line for piece in pieces)])
    if length > MOST_WALL * UNIT:
        raise Illegal(f"its walls are longer in all than the limit of {MOST_WALL:,} squares.")


class Picture(Shared, frozen=True, dict=True):
    """Names a picture. The bytes are no field, so they are in no saved state and go to no other process."""

    digest: str
    media_type: str
    width: int
    height: int

    def __post_init__(self) -> None:
        # An exported fight comes from anyone, and this type goes to a browser.
        if self.media_type not in [f"image/{kind.lower()}" for kind in PICTURE_FORMATS]:
            raise Malformed("the picture is not a PNG, JPEG, WebP or GIF.")

    @classmethod
    def holding(cls, data: bytes, media_type: str, width: int, height: int) -> Self:
        picture = cls(sha256(data).hexdigest(), media_type, width, height)
        vars(picture)["data"] = data
        return picture

    @property
    def fresh(self) -> bytes | None:
        """The bytes, if it was just read from a file. Afterwards the store has them."""
        return vars(self).get("data")


class Alignment(Value, frozen=True):
    """Where the grid lies on the picture, in pixels."""

    pixels: float  # to a square
    left: float = 0.0
    top: float = 0.0

    def size(self, picture: Picture) -> tuple[int, int]:
        """In squares. A sliver at the far edge is not one."""
        if not 1 <= self.pixels <= max(picture.width, picture.height):
            raise Malformed(f"a square cannot be {self.pixels:g} pixels wide on this picture.")
        width, height = (picture.width - self.left) / self.pixels, (picture.height - self.top) / self.pixels
        size = ceil(width - 0.25), ceil(height - 0.25)
        check_size(*size)
        return size


class Floor(Shared, frozen=True):
    """A map as it was read."""

    pieces: tuple[Piece, ...] = ()
    marks: tuple[tuple[str, Square], ...] = ()  # the letters in a drawing


class Layout(Shared, frozen=True):
    """The floor with the referee's changes. A piece keeps its number for the whole fight."""

    width: int
    height: int
    floor: Floor = Floor()
    drawn: tuple[Piece, ...] = ()
    erased: tuple[int, ...] = ()

    def pieces(self) -> Iterator[tuple[int, Piece]]:
        erased = set(self.erased)
        return (pair for pair in enumerate((*self.floor.pieces, *self.drawn)) if pair[0] not in erased)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def fits(self, piece: Piece) -> bool:
        x1, y1, x2, y2 = piece.line
        return min(piece.line) >= 0 and max(x1, x2) <= self.width * UNIT and max(y1, y2) <= self.height * UNIT

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y in range(self.height) for x in range(self.width))


class Region(Shared, frozen=True, dict=True):
    """A set of squares, kept as runs along the rows."""

    runs: tuple[tuple[int, int, int], ...] = ()  # x, y and length

    @classmethod
    def of(cls, squares: Iterable[Square]) -> Self:
        ordered = enumerate(sorted({(y, x) for x, y in squares}))
        runs = (list(run) for _, run in groupby(ordered, key=lambda item: (item[1][0], item[1][1] - item[0])))
        return cls(tuple([(run[0][1][1], run[0][1][0], len(run)) for run in runs]))

    def plus(self, new: Collection[Square]) -> "Region":
        """With some squares that it lacks. It is quick however large the region is."""
        runs: list[tuple[int, int, int]] = []
        for x, y, length in sorted((*self.runs, *Region.of(new).runs), key=lambda run: (run[1], run[0])):
            if runs and (runs[-1][0] + runs[-1][2], runs[-1][1]) == (x, y):
                runs[-1] = (runs[-1][0], y, runs[-1][2] + length)
            else:
                runs.append((x, y, length))
        return Region(tuple(runs))

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset([(x + step, y) for x, y, length in self.runs for step in range(length)])

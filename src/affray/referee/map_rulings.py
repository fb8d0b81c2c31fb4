"""The referee's rulings about a map. A position is overruled with `Set(people, "at", "5,3")`."""

from msgspec.structs import replace

from affray.engine.maps.doors import in_doorway, map_of
from affray.engine.questions import REFEREE
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.errors import Illegal, Malformed
from affray.ground.drawing import drawn_on
from affray.ground.geometry import Square, box, spell
from affray.ground.grid import COVER, SIGHT, Call, Grid
from affray.ground.layout import DOOR, FILLS, LINES, Alignment, Piece, Region, check_pieces
from affray.names import counted, one_of
from affray.referee.rulings import Ruling


def _log(table: Table, template: str, *parts: object) -> None:
    # The log must not tell the players what lies in a room that they have not seen.
    table.say(f"Referee: {template}", *parts, kind="ruling", secret=REFEREE)


def _change_map(fight: AnyFight, grid: Grid) -> None:
    """Put a changed map under everyone, if they can all still stand on it."""
    for c in fight.roster():
        try:
            grid.check_standing(c.place)
        except Illegal:
            if not c.left:
                raise Illegal(f"That leaves {c.name} nowhere to stand at {spell(c.place)}. Move them first.") from None
    fight.ground = grid


def _describe(pieces: list[Piece]) -> str:
    if len(pieces) > 1:
        return f"{len(pieces)} pieces from {spell(pieces[0].square)}"
    return f"the {pieces[0].kind} at {spell(pieces[0].square)}"


class DrawPieces(Ruling, frozen=True):
    """Walls, doors, windows and cover. A new door is closed."""

    pieces: tuple[Piece, ...]

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid = map_of(fight)
        layout, known = grid.layout, set(grid.wall_index.pieces.values())
        for piece in self.pieces:
            x1, y1, x2, y2 = piece.line
            if piece.kind not in (*LINES, *FILLS) or (x1, y1) == (x2, y2):
                raise Malformed("Draw a wall, door, window or cover between two different points.")
            if not layout.fits(piece):
                raise Illegal(f"That is off the map, whose corners run from 0,0 to {layout.width},{layout.height}.")
        if not (new := [piece for piece in dict.fromkeys(self.pieces) if piece not in known]):
            raise Illegal("That is on the map already.")
        check_pieces((*layout.floor.pieces, *layout.drawn, *new))
        _change_map(fight, replace(grid, layout=drawn_on(layout, new)))
        _log(table, "draws {}.", _describe(new))


class ErasePieces(Ruling, frozen=True):
    numbers: tuple[int, ...]

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid, numbers = map_of(fight), set(self.numbers)
        if not numbers or not numbers <= grid.wall_index.pieces.keys():
            raise Illegal("There is nothing there to erase.")
        layout = replace(grid.layout, erased=tuple(sorted(numbers.union(grid.layout.erased))))
        fight.ground = replace(grid, layout=layout, opened=tuple(sorted(grid.open_doors - numbers)))
        _log(table, "erases {}.", _describe([grid.wall_index.pieces[number] for number in self.numbers]))


class SetDoor(Ruling, frozen=True):
    """It costs nobody an action, and sets off no watch."""

    number: int
    opened: bool

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid = map_of(fight)
        door = grid.wall_index.pieces.get(self.number)
        if not door or door.kind != DOOR:
            raise Illegal("There is no such door.")
        if not self.opened and in_doorway(fight, self.number):
            raise Illegal("Someone is in the doorway.")
        fight.ground = grid.with_doors((self.number,), self.opened)
        _log(table, "the door at {} is {}.", spell(door.square), "open" if self.opened else "closed")


class Reveal(Ruling, frozen=True):
    """Show the players the room around one square, the box between two, or with none the whole map."""

    squares: tuple[Square, ...] = ()
    shown: bool = True

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid = map_of(fight)
        for square in self.squares:
            grid.check_square(square)
        if len(self.squares) == 1:
            area = grid.wall_index.area(self.squares[0])
        else:
            area = set(box(*self.squares) if self.squares else grid.layout.squares())
        before = grid.revealed.squares
        after = before | area if self.shown else before - area
        fight.ground = replace(grid, revealed=Region.of(after))
        _log(table, "{} {}.", "reveals" if self.shown else "hides", counted(len(after ^ before), "square"))


class AutoReveal(Ruling, frozen=True):
    """Whether what the PCs see is revealed from now on."""

    on: bool

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid = map_of(fight)
        if self.on and grid.is_bare_picture:
            raise Illegal("This picture has no walls, so the PCs would see all of it. Draw its walls first.")
        fight.ground = replace(grid, autoreveal=self.on)
        _log(table, "{}", "what the PCs see is revealed." if self.on else "the map is revealed only by hand.")


class Align(Ruling, frozen=True):
    """Move the grid over the picture. Walls and combatants keep their squares."""

    alignment: Alignment

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid = map_of(fight)
        if not grid.picture:
            raise Illegal("This map has no picture to line up.")
        width, height = self.alignment.size(grid.picture)
        layout = replace(grid.layout, width=width, height=height)
        whole = grid.revealed.squares.issuperset(grid.layout.squares())
        revealed = Region.of(layout.squares() if whole else filter(layout.holds, grid.revealed.squares))
        _change_map(fight, replace(grid, layout=layout, alignment=self.alignment, revealed=revealed))
        _log(table, "the grid is {} x {} squares of {} pixels.", width, height, f"{self.alignment.pixels:g}")


class Overrule(Ruling, frozen=True):
    """Sight between two combatants, or the second's cover from the first. It holds between their present squares."""

    what: str  # "sight" or "cover"
    firer: str
    target: str
    verdict: bool | None  # None leaves it to the map again

    def apply(self, fight: AnyFight, table: Table) -> None:
        grid, what = map_of(fight), one_of(self.what, (SIGHT, COVER), "thing to overrule")
        a, b = fight[self.firer].place, fight[self.target].place
        pairs = ((a, b), (b, a)) if what == SIGHT else ((a, b),)
        calls = [call for call in grid.calls if call.what != what or (call.start, call.end) not in pairs]
        if self.verdict is not None:
            calls += [Call(what, *pair, self.verdict) for pair in pairs]
        fight.ground = grid = replace(grid, calls=tuple(calls))
        if what == SIGHT:
            words = ("{@} and {@} {} see each other", self.firer, self.target, "can" if grid.clear(a, b) else "cannot")
        else:
            words = ("{@} has {}cover from {@}", self.target, "" if grid.sheltered(a, b) else "no ", self.firer)
        table.say("Referee: {} there.", words, kind="ruling")

"""The referee's `map` lines."""

from affray.engine.maps.doors import map_of
from affray.engine.play.mentions import person
from affray.engine.ruleset import AnyFight
from affray.errors import Ambiguous, Illegal, Malformed
from affray.formats.pieces import read_pairs, read_pieces, read_squares
from affray.ground.geometry import POST, UNIT, Square, box, center, clearance, joining, spell
from affray.ground.grid import Grid
from affray.ground.layout import DOOR, FILLS, LINES, Alignment
from affray.names import fold, lookup, one_of, plain_minus
from affray.referee.map_rulings import Align, AutoReveal, DrawPieces, ErasePieces, Overrule, Reveal, SetDoor
from affray.referee.rulings import Ruling

USAGE = {
    "open": "SQUARE",
    "close": "SQUARE",
    "reveal": "SQUARE|WHO [SQUARE], or all",
    "hide": "SQUARE|WHO [SQUARE], or all",
    "autoreveal": "on|off",
    "draw": "wall|door|window|cover CORNER CORNER..., or block|crate SQUARE [SQUARE]",
    "erase": "[KIND] SQUARE [SQUARE]",
    "sight": "WHO WHO yes|no|map",
    "cover": "FIRER TARGET yes|no|map",
    "align": "PIXELS [LEFT,TOP]",
}
_SWITCH = {"on": True, "off": False}
_VERDICTS = {"yes": True, "no": False, "map": None}


def map_ruling(fight: AnyFight, text: str) -> Ruling:
    grid = map_of(fight)
    word, _, rest = plain_minus(text).partition(" ")
    name = one_of(word, USAGE, "map command", prefix=True)
    try:
        if name in ("open", "close"):
            (square,) = read_squares(grid, rest)
            return SetDoor(_door(grid, square, name == "open"), name == "open")
        if name in ("reveal", "hide"):
            return Reveal(_area(fight, grid, rest), name == "reveal")
        if name == "autoreveal":
            (switch,) = rest.split()
            return AutoReveal(lookup(switch, _SWITCH, "setting"))
        if name == "draw":
            return DrawPieces(read_pieces(grid, rest))
        if name == "erase":
            return _erase(grid, rest)
        if name == "align":
            pixels, _, offset = rest.partition(" ")
            (corner,) = read_pairs(offset or "0,0")
            return Align(Alignment(read_pairs(f"{pixels.replace(',', '.')} 0")[0][0], *corner))
        *names, verdict = rest.replace(",", " ").split()
        firer, target = _people(fight, names)
        return Overrule(name, firer, target, lookup(verdict, _VERDICTS, "verdict", prefix=True))
    except ValueError:
        raise Malformed(f"Type: map {name} {USAGE[name]}") from None


def _people(fight: AnyFight, tokens: list[str]) -> list[str]:
    ids = []
    while tokens:
        if not (found := person(tokens, fight.roster())):
            raise ValueError(tokens)
        ids.append(found[0].id)
        tokens = tokens[found[1] :]
    return ids


def _area(fight: AnyFight, grid: Grid, text: str) -> tuple[Square, ...]:
    if fold(text) == "all":
        return ()
    if text[:1].isalpha():
        (who,) = _people(fight, text.split())
        return (fight[who].place,)
    return read_squares(grid, text)


def _nearest(grid: Grid, x: float, y: float, numbers: list[int], within: float) -> list[int]:
    gaps = {number: clearance(x, y, grid.wall_index.pieces[number].line) for number in numbers}
    least = min(gaps.values(), default=within)
    return [number for number, gap in gaps.items() if gap <= min(least + POST, within)]


def _door(grid: Grid, square: Square, opening: bool) -> int:
    x, y = center(square)
    doors = [number for number, piece in grid.wall_index.pieces.items() if piece.kind == DOOR]
    near = [door for door in _nearest(grid, x, y, doors, UNIT) if (door in grid.open_doors) != opening]
    if not near:
        raise Illegal(f"There is no {'closed' if opening else 'open'} door at {spell(square)}.")
    own = [door for door in near if grid.wall_index.pieces[door].square == square] or near
    if len(own) > 1:
        raise Ambiguous(f"Several doors are at {spell(square)}. Name the square on the far side of one.")
    return own[0]


def _erase(grid: Grid, text: str) -> Ruling:
    """What is in a square or between two; or else the line nearest to that square, or to the edge between them."""
    word, _, rest = text.partition(" ") if text[:1].isalpha() else ("", "", text)
    kind = one_of(word, (*LINES, *FILLS), "thing to erase", prefix=True) if word else ""
    squares = read_squares(grid, rest)
    pieces = {number: piece for number, piece in grid.wall_index.pieces.items() if kind in ("", piece.kind)}
    x1, y1, x2, y2 = joining(squares[0], squares[-1])
    inside = set(box(*squares))
    found = [number for number, piece in pieces.items() if piece.kind in FILLS and piece.square in inside]
    if not found:
        lines = [number for number, piece in pieces.items() if piece.kind in LINES]
        found = _nearest(grid, (x1 + x2) / 2, (y1 + y2) / 2, lines, 0.75 * UNIT)
        if len(found) > 1 and len(squares) == 1:
            raise Ambiguous(f"Several lines are at {spell(squares[0])}. Name the squares on both sides of one.")
    return ErasePieces(tuple(found))

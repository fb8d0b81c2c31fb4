"""A scenario's `map`, and standing its combatants on it."""

import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.characters.roster import make_room
from affray.engine.maps.doors import map_of
from affray.engine.maps.revealing import reveal_in_sight
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Malformed, within
from affray.formats.drawings import read_drawing
from affray.formats.pictures import read_picture
from affray.formats.pieces import changed
from affray.formats.uvtt import SUFFIXES, read_uvtt
from affray.ground.geometry import Square, read_pair, read_square
from affray.ground.grid import Grid
from affray.ground.layout import Alignment, Layout, Region, check_size
from affray.ground.line import read_metres
from affray.names import lookup, printable

LARGEST_MAP = 150_000_000  # bytes

KEYS = (
    "name",
    "file",
    "drawing",
    "size",
    "scale",
    "pixels",
    "offset",
    "revealed",
    "autoreveal",
    "draw",
    "erase",
    "upload",
)
_SIZE = "a size in squares, such as 30x20"


class Beside(NamedTuple):
    """The `map` of a scenario on disk, which alone may name a file."""

    folder: Path
    written: object


class Upload(NamedTuple):
    """A file that the caller has in hand. It can stand for `map`, or for its `file`."""

    name: str
    data: bytes


def beside(path: Path, scenario: dict[str, Any]) -> dict[str, Any]:
    """A scenario that was read from that file."""
    return scenario | {"map": Beside(path.resolve().parent, scenario["map"])} if "map" in scenario else scenario


def bundled_maps() -> dict[str, str]:
    found = sorted(files("affray").joinpath("maps").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".txt"): file.read_text("utf-8") for file in found if file.name.endswith(".txt")}


def map_table(written: object) -> Mapping[str, Any]:
    """A scenario's `map` in its long form."""
    return read.keyed(written, KEYS) if isinstance(written, Mapping) else {_key_for(written): written}


def map_title(written: object) -> str:
    table = map_table(written)
    return str(next((table[key] for key in ("name", "file", "size") if key in table), "a drawing"))


def read_map(raw: object) -> Grid:
    if isinstance(raw, Grid):
        return raw
    folder, written = raw if isinstance(raw, Beside) else (None, raw)
    table = map_table(written)
    sources = [key for key in ("name", "file", "drawing") if key in table]
    if not sources and "size" in table:  # beside a file, it lines up the picture
        sources = ["size"]
    if len(sources) != 1:
        raise Malformed("give one of name, file, drawing or size.")
    if "file" in table:
        upload = table["file"] if isinstance(table["file"], Upload) else _from_disk(folder, table["file"])
        with within(printable(upload.name)):
            grid = _read_file(upload, table)
    else:
        _refuse_alignment(table, sources[0])
        grid = _drawn(sources[0], table[sources[0]])
    if "draw" in table or "erase" in table:
        grid = changed(grid, table.get("draw", ""), table.get("erase", ""))
    with within("scale"):
        scale = read_metres(table.get("scale", grid.scale))
        if not 0.1 <= scale <= 100:
            raise Illegal("a square is from 0.1 to 100 m.")
    with within("revealed"):
        shown = read.flag(table.get("revealed", False))
    with within("autoreveal"):
        autoreveal = read.flag(table.get("autoreveal", _knows_its_walls(grid)))
    revealed = Region.of(grid.layout.squares()) if shown else Region()
    return replace(grid, scale=scale, revealed=revealed, autoreveal=autoreveal)


def _knows_its_walls(grid: Grid) -> bool:
    """A plain picture with a few walls drawn on it, or none, would be one room and give everything away."""
    return bool(grid.layout.floor.pieces) or not grid.picture


def _key_for(written: object) -> str:
    if isinstance(written, Upload):
        return "file"
    if isinstance(written, list):
        return "drawing" if all(isinstance(row, str) for row in written) else "size"
    text = str(written).strip()
    if "\n" in text or re.fullmatch(r"[#.+/=oA-Z]*[#.]{2}[#.+/=oA-Z]*", text[:1000]):
        return "drawing"
    return "size" if re.fullmatch(r"[\d\s,xX\u00d7]+", text) else "file" if re.search(r"[./\\]", text) else "name"


def _refuse_alignment(table: Mapping[str, Any], source: str) -> None:
    for key in ("pixels", "offset", "size"):
        if key in table and key != source:
            raise Malformed(f"{key} lines up the grid of a plain picture. This map has its own, so leave it out.")


def _drawn(source: str, raw: Any) -> Grid:
    if source == "size":
        size = read_square(raw, _SIZE)
        check_size(*size)
        return Grid(Layout(*size))
    if source == "name":
        return read_drawing(lookup(read.text(raw), bundled_maps(), "map"))
    return read_drawing("\n".join(map(str, raw)) if isinstance(raw, list) else str(raw))


def _check_length(length: int) -> None:
    if length > LARGEST_MAP:
        raise Illegal(f"it is larger than the limit of {LARGEST_MAP // 1_000_000} MB.")


def _from_disk(folder: Path | None, raw: object) -> Upload:
    if folder is None:
        raise Illegal("only a scenario that is a file on disk can name a file. Use a bundled map, a size or a drawing.")
    if not isinstance(raw, str):
        raise Malformed("expected the file's name in quotes.")
    path = folder / raw.strip().replace("\\", "/")
    with within(printable(raw)[:200]):
        try:
            if not path.is_file():
                raise Malformed(f"there is no such file in {folder}.")
            _check_length(path.stat().st_size)
            return Upload(raw, path.read_bytes())
        except OSError as error:
            raise Malformed(f"it cannot be read ({error.strerror}).") from None


def _read_file(upload: Upload, table: Mapping[str, Any]) -> Grid:
    _check_length(len(upload.data))
    if upload.name.strip().lower().endswith(SUFFIXES):
        _refuse_alignment(table, "file")
        return read_uvtt(upload.data)
    picture = read_picture(upload.data)
    left, top = read_pair(table.get("offset", (0, 0)), "an offset in pixels, such as 12,8")
    if ("pixels" in table) == ("size" in table):
        raise Malformed('line up its grid under [map], with either pixels = 70 (to a square) or size = "30x20".')
    if "pixels" in table:
        pixels = read_pair((str(table["pixels"]).replace(",", "."), 0), "a number of pixels")[0]
        alignment = Alignment(pixels, left, top)
        return Grid(Layout(*alignment.size(picture)), picture=picture, alignment=alignment)
    width, height = read_square(table["size"], _SIZE)
    check_size(width, height)
    alignment = Alignment((picture.width - left) / width, left, top)
    if abs((rows := alignment.size(picture)[1]) - height) > 1:
        raise Illegal(f"at {width} squares across, the picture is {rows} down and not {height}.")
    return Grid(Layout(width, height), picture=picture, alignment=alignment)


def stand(fight: AnyFight, gap: float, insist: bool) -> None:
    """Give everyone a square of their own, and show the players their rooms and what they see from them.

    Sides that have no square stand `gap` apart, or as near to that as fits unless the scenario is to `insist` on it.
    """
    grid = map_of(fight)
    anchors: dict[str, Square] = {}
    for c in fight.people.values():
        if c.place is not None:
            anchors.setdefault(c.side, c.place)
    if insist and anchors.keys() >= set(fight.sides()):
        raise Illegal("range does nothing on a map where every side has a square. Leave it out.")
    for c in fight.people.values():
        if c.place is None:
            c.place = anchors.get(c.side) or _on_open_ground(fight, grid, c.side, gap, insist)
    make_room(fight, list(fight.people.values()))
    shown = set(grid.revealed.squares)
    if _knows_its_walls(grid):
        for c in fight.people.values():
            if c.role == "pc" and c.place not in shown:
                shown |= grid.wall_index.area(c.place)
    fight.ground = replace(grid, revealed=Region.of(shown))
    reveal_in_sight(fight)


def check_watches(fight: AnyFight) -> None:
    for c in fight.people.values():
        if watch := fight.rules.watching(c):
            with within(f"{c.name}: watching"):
                fight.ground.spot_on(c, watch[1].squares)


def _on_open_ground(fight: AnyFight, grid: Grid, side: str, gap: float, insist: bool) -> Square:
    layout = grid.layout
    if layout.floor.pieces or layout.drawn:
        raise Malformed(
            f'say where {side} starts: set "at" for one of them, to a square of the map such as 5,3.', field="at"
        )
    camps = fight.camps()
    most = (layout.width - 1) // (len(camps) - 1)
    step = max(1, round(gap / grid.scale))
    if insist and step > most:
        raise Illegal(f"the map is too narrow for a range of {gap:g} m.")
    step = min(step, most)
    rank = 0.5 if side in fight.neutral else camps.index(fight.camp(side))
    return (layout.width - 1 - step * (len(camps) - 1)) // 2 + int(step * rank), layout.height // 2

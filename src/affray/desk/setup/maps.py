"""The map of a fight that is being set up: choosing it, drawing on it, and standing people on it."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.edits import Edit
from affray.desk.setup.state import Entry, names_of, place
from affray.desk.storage import map_files
from affray.engine import fields as read
from affray.engine.characters.roster import enlist
from affray.engine.maps.doors import map_of
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.errors import Illegal, Mistake, Stale, within
from affray.formats.maps import bundled_maps, map_table, stand
from affray.formats.pieces import changes, listed_pieces
from affray.ground.geometry import Square, read_square
from affray.ground.grid import Grid
from affray.names import fold
from affray.referee.map_rulings import DrawPieces, ErasePieces
from affray.referee.party import bring
from affray.referee.rulings import Ruling
from affray.session.views.map_view import Drawn, MapView, map_view


class Party(Struct):
    """Those whom one square places: one person, or several alike."""

    label: str
    side: str
    names: list[str]


class Staging(Struct):
    bundled: list[str]
    view: MapView | None
    revealed: bool
    parties: list[Party]


def _parties(editor: SetupEditor) -> list[tuple[Party, Entry]]:
    setup = editor.setup
    found = [(Party(c.name, setup.placings[c.id]["side"], [c.name]), setup.placings[c.id]) for c in editor.party]
    found += [(Party(str(e.get("name", "")), e["side"], names_of(e)), e) for e in setup.entries]
    return sorted(found, key=lambda pair: setup.sides.index(pair[0].side))


def _staged(editor: SetupEditor) -> AnyFight:
    """The fight as it would start. If it cannot start yet, with only the sides that have someone on a square."""
    with suppress(Mistake):
        return editor.fight()
    fight = editor.setup.empty_fight()
    for entry in editor.setup.entries:
        with suppress(Mistake):
            enlist(fight, entry)
    with suppress(Mistake):
        bring(fight, editor.party)
        for c in editor.party:
            place(fight, fight[c.id], editor.setup.placings[c.id])
    anchored = {c.side for c in fight.people.values() if c.place is not None}
    fight.people = {who: c for who, c in fight.people.items() if c.side in anchored}
    try:
        stand(fight, 0, insist=False)
    except Mistake:
        fight.people = {}
    return fight


def staging(editor: SetupEditor) -> Staging:
    written = editor.setup.scenario.get("map")
    view = map_view(_staged(editor)) if written else None
    revealed = bool(written) and read.flag(map_table(written).get("revealed", False))
    return Staging(list(bundled_maps()), view, revealed, [party for party, _ in _parties(editor)])


def _lay(editor: SetupEditor, table: dict[str, Any]) -> Grid:
    editor.setup.scenario["map"] = table
    editor.setup.scenario.pop("range", None)
    with within("map"):
        return map_files.grid_of(table, editor.setup.map_folder)


class ChooseMap(Edit, tag="map"):
    """A bundled map's name, a size, or an upload's digest. With none, there is no map."""

    name: str = ""
    size: str = ""
    digest: str = ""

    def apply(self, editor: SetupEditor) -> str:
        setup = editor.setup
        setup.scenario.pop("map", None)
        setup.map_folder = map_files.folder_of(editor.store, self.digest) if self.digest else ""
        for entry in (*setup.entries, *setup.placings.values()):
            entry.pop("at", None)
            entry.pop("watching", None)
        if self.digest:
            _lay(editor, map_files.first_guess(setup.map_folder))
        elif self.name or self.size:
            _lay(editor, {"name": self.name} if self.name else {"size": self.size})
        return "the change of map"


class AdjustMap(Edit, tag="adjust map"):
    scale: str | None = None
    revealed: bool | None = None
    autoreveal: bool | None = None
    pixels: float | None = None
    offset: tuple[float, float] = (0, 0)

    def apply(self, editor: SetupEditor) -> str:
        if "map" not in editor.setup.scenario:
            raise Stale("This fight has no map.")
        table = dict(map_table(editor.setup.scenario["map"]))
        if self.scale is not None:
            table["scale"] = self.scale
        if self.revealed is not None:
            table["revealed"] = self.revealed
        if self.autoreveal is not None:
            table["autoreveal"] = self.autoreveal
        if self.pixels is not None:
            table.pop("size", None)
            table |= {"pixels": self.pixels, "offset": list(self.offset)}
        grid = _lay(editor, table)
        if self.scale is not None:
            table["scale"] = grid.scale
        for _, entry in _parties(editor):
            with suppress(Mistake):
                if "at" in entry and not grid.layout.holds(read_square(entry["at"])):
                    del entry["at"]
        return "the change to the map"


class Stand(Edit, tag="stand on"):
    """Someone, with any who are counted with them."""

    name: str
    square: Square

    def apply(self, editor: SetupEditor) -> str:
        fight, parties = _staged(editor), _parties(editor)
        map_of(fight).check_standing(self.square)
        chosen = next((pair for pair in parties if fold(self.name) in map(fold, pair[0].names)), None)
        if not chosen:
            raise Stale("They are no longer here.")
        party, entry = chosen
        for c in fight.roster():
            if c.place == self.square and fold(c.name) not in map(fold, party.names):
                raise Illegal(f"{c.name} is there.")
        _pin(editor, fight)
        entry["at"] = list(self.square)
        entry.pop("watching", None)
        return f"placing {party.label}"


def _pin(editor: SetupEditor, fight: AnyFight) -> None:
    """Give everyone the square that they have now, so that the next edit cannot move those placed by default."""
    places = {fold(c.name): c.place for c in fight.roster()}
    for party, entry in _parties(editor):
        if (now := places.get(fold(party.names[0]))) is not None:
            entry.setdefault("at", list(now))
    editor.setup.scenario.pop("range", None)


def _rule(editor: SetupEditor, fight: AnyFight, ruling: Ruling) -> None:
    """Make a ruling on the staged fight, and keep what it does to the map."""
    ruling.apply(fight, Table())
    _pin(editor, fight)
    table = {**map_table(editor.setup.scenario["map"]), **changes(map_of(fight))}
    _lay(editor, {key: value for key, value in table.items() if value != []})


class Draw(Edit, tag="draw"):
    pieces: str  # as after `map draw`

    def apply(self, editor: SetupEditor) -> str:
        fight = _staged(editor)
        _rule(editor, fight, DrawPieces(listed_pieces(map_of(fight), self.pieces)))
        return "the drawing"


class Erase(Edit, tag="erase"):
    pieces: list[Drawn]  # their numbers change with each edit, so they are known by their lines

    def apply(self, editor: SetupEditor) -> str:
        fight, gone = _staged(editor), {(piece.kind, piece.line) for piece in self.pieces}
        seen = map_view(fight)
        numbers = [piece.number for piece in (seen.pieces if seen else ()) if (piece.kind, piece.line) in gone]
        _rule(editor, fight, ErasePieces(tuple(numbers)))
        return "the erasing"


MapEdit = ChooseMap | AdjustMap | Stand | Draw | Erase

"""The armor of Classic Traveller and MegaTraveller (called-shots.md, "What armor covers")."""

import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files

from msgspec import convert
from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.characters.refitting import Revision
from affray.engine.ruleset import Catalog
from affray.errors import Illegal
from affray.names import fold, lookup, plain_minus
from affray.rules.traveller.gear.body_chart import ZONES
from affray.values import Shared

COLUMNS = ("none", "jack", "mesh", "cloth", "reflec", "ablat", "combat")  # of the Classic weapon table


class Armor(Shared, frozen=True):
    name: str
    value: int
    column: str
    shift: int = 0
    melee: int | None = None
    laser: int | None = None
    covers: tuple[str, ...] = ZONES
    layers: bool = False  # may be worn with another
    also: tuple[str, ...] = ()
    like: str = ""  # the armor that a table based it on

    def value_against(self, *, melee: bool = False, laser: bool = False) -> int:
        special = self.melee if melee else self.laser if laser else None
        return self.value if special is None else special


def bundled_armor() -> tuple[Armor, ...]:
    data = tomllib.loads(files(__package__).joinpath("armor.toml").read_text("utf-8"))
    return tuple(convert({"name": name, **entry}, Armor) for name, entry in data.items())


def armor_names(kinds: Sequence[Armor]) -> dict[str, Armor]:
    return {name: kind for kind in kinds for name in (kind.name, f"{kind.name} armor", *kind.also)}


def read_armor(raw: object, kinds: Sequence[Armor]) -> tuple[Armor, ...]:
    """`Cloth`, `cloth+1`, or reflec with one other."""
    known = armor_names(kinds)
    worn = []
    for item in read.items(raw):
        for written in re.split(r"(?i)\s+(?:and|over|with)\s+|\s*\+\s*(?=[a-z])", plain_minus(read.text(item))):
            if fold(written) in ("", "none"):
                continue
            named = any(written.lower() == name.lower() for name in known)  # a table's own Mk-2
            variant = None if named else re.fullmatch(r"(.+?)\s*([+-])\s*(\d)", written)
            kind = lookup(variant[1] if variant else written, known, "armor")
            shift = int(variant[2] + variant[3]) if variant else 0
            worn.append(replace(kind, name=f"{kind.name} {shift:+}", shift=kind.shift + shift) if shift else kind)
    if sum(not kind.layers for kind in worn) > 1:
        raise Illegal("only reflec can be worn with other armor.")
    return tuple(worn)


def refitted_armor(worn: Sequence[Armor], revision: Revision) -> tuple[Armor, ...]:
    """`Cloth +2` follows Cloth, and keeps its +2."""

    def refitted(kind: Armor) -> Armor:
        variant = re.fullmatch(r"(.+) ([+-]\d)", kind.name)
        name, shift = (variant[1], int(variant[2])) if variant else (kind.name, 0)
        plain = revision.of(replace(kind, shift=kind.shift - shift), name)
        return replace(plain, shift=plain.shift + shift)

    return tuple(map(refitted, worn))


def armor_catalog(kinds: Sequence[Armor], *, columns: bool = True) -> Catalog:
    """Only Classic has `columns`."""

    def value(kind: Armor) -> str:
        special = (("in melee", kind.melee), ("to lasers", kind.laser))
        return "; ".join((str(kind.value), *(f"{av} {when}" for when, av in special if av is not None)))

    def covers(kind: Armor) -> str:
        bare = [zone for zone in ZONES if zone not in kind.covers]
        return "everything" if not bare else f"all but the {bare[0]}" if len(bare) == 1 else ", ".join(kind.covers)

    if not columns:
        return Catalog("Armor", ("Name", "AV", "Covers"), [(k.name, value(k), covers(k)) for k in kinds])
    rows = [(k.name, value(k), f"{k.column} {k.shift:+}" if k.shift else k.column, covers(k)) for k in kinds]
    return Catalog("Armor", ("Name", "AV", "Column", "Covers"), list(rows))

"""Own armor and body charts, for Classic Traveller and MegaTraveller."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine import own_gear as own
from affray.engine.own_gear import GearField, GearKind, Values
from affray.errors import Malformed
from affray.names import fold, lookup
from affray.rules.traveller.gear.armor import COLUMNS, Armor, armor_names, read_armor
from affray.rules.traveller.gear.armory import Armory
from affray.rules.traveller.gear.body_chart import ARMS, LEGS, TORSO, ZONES, BodyChart, Location, bundled_chart

_PARTS = {
    **{zone: (zone,) for zone in ZONES},
    **{"arms": ARMS, "legs": LEGS, "limbs": (*ARMS, *LEGS), "body": (TORSO,), "everything": ZONES, "all": ZONES},
}
_SIDE = 6

G = TypeVar("G", bound=Armory[Any])


def armor_kind(kinds: Sequence[Armor], *, columns: bool) -> GearKind:
    """Only Classic reads `columns`."""

    def add(gear: G, name: str, like: str, values: Values) -> G:
        worn = read_armor(like, gear.armor) or (Armor(name, 0, "none"),)
        if len(worn) > 1:
            raise Malformed("it can be like one kind of armor.")
        also = next((kind.also for kind in gear.armor if kind.name == name), ())
        changes = own.renamed(values, av="value", melee_av="melee", laser_av="laser")
        if worn[0].name != name:
            changes["like"] = worn[0].like or re.sub(r" [+-]\d$", "", worn[0].name)
        return replace(gear, armor=own.with_item(gear.armor, replace(worn[0], name=name, also=also, **changes)))

    fields = (
        own.number("av", "armor value", 0, 99, needed=True),
        own.choice("column", "the weapon table's column that it uses (Classic)", COLUMNS, needed=columns),
        own.number("shift", "added to that column (Classic)", -20, 20),
        own.number("melee-av", "its value against blows, if different", 0, 99),
        own.number("laser-av", "its value against lasers, if different", 0, 99),
        GearField("covers", "such as torso and arms, or all but the head", _read_zones, "choices", ZONES),
        own.flag("layers", "may be worn with other armor"),
    )
    known = {name: kind.name for name, kind in armor_names(kinds).items()}
    return GearKind("armor", "Armor", fields, add, known, "covers")


def _read_zones(raw: object) -> tuple[str, ...]:
    def zones(text: str) -> set[str]:
        names = read.items(re.sub(r"\band\b", ",", re.sub(r"\b(the|only)\b", "", text)))
        return {zone for name in names for zone in lookup(name, _PARTS, "part of the body")}

    covered, *bare = re.split(r"\b(?:but|except)\b", ", ".join(map(read.text, read.items(raw))).lower())
    chosen = zones(covered) - zones(",".join(bare))
    if not chosen:
        raise Malformed("it must cover something.")
    return tuple(zone for zone in ZONES if zone in chosen)


def _read_rows(raw: object) -> list[list[str]]:
    lines = [line for line in raw.splitlines() if line.strip()] if isinstance(raw, str) else read.items(raw)
    rows = [[read.text(cell, 40) for cell in read.items(line)] for line in lines]
    if [len(row) for row in rows] != [_SIDE] * _SIDE:
        raise Malformed("give six rows of six locations, from the top down and from the target's left to their right.")
    return rows


def _usual_rows() -> list[list[str]]:
    return [[place.name for place in row] for row in reversed(bundled_chart().rows)]


def _read_places(raw: object) -> dict[str, str]:
    if isinstance(raw, str):
        raw = dict(part.partition(":")[::2] for part in re.split(r"[;\n]", raw) if part.strip())
    table: Mapping[str, object] = read.keyed(raw, ZONES, "zone")
    return {read.text(name, 40): zone for zone, names in table.items() for name in read.items(names)}


def _add_chart(gear: G, name: str, like: str, values: Values) -> G:
    usual = {place.name: place.zone for row in bundled_chart().rows for place in row}
    zones = {fold(name): zone for name, zone in (usual | {z: z for z in ZONES} | values.get("zones", {})).items()}

    def location(name: str) -> Location:
        if fold(name) not in zones:
            raise Malformed(f'say which zone "{name}" is in, as in zones = {{head = ["{name}"]}}.')
        return Location(name, zones[fold(name)])

    return replace(gear, chart=BodyChart(tuple(tuple(map(location, row)) for row in reversed(values["rows"]))))


BODY_CHART = GearKind(
    "body-chart",
    "A body chart in place of the bundled one",
    (
        GearField("rows", "six rows of six locations, from the top down", _read_rows, "grid", (), True, _usual_rows),
        GearField("zones", "the zone of each new location, such as head: neck, face; torso: groin", _read_places),
    ),
    _add_chart,
)

"""The tables of weapons, armor and firing modes, and the range bands."""

import csv
import re
from bisect import bisect_left
from functools import cache
from importlib.resources import files

from affray.engine import fields as read
from affray.errors import Malformed
from affray.names import fold, lookup
from affray.values import Shared, Value

TYPICAL = {"close": 2.0, "near": 20.0, "medium": 150.0, "far": 375.0, "extreme": 600.0}
BANDS = tuple(TYPICAL)
BAND_ENDS = (3, 50, 250, 500)

FIREARMS, CLOSE_COMBAT = "Firearms", "Close Combat"
UNARMED = "Unarmed"
SPECIALIZATIONS = {  # each with its other names
    FIREARMS: (
        *(("Pistols",), ("Machine Pistols",), ("Submachine Guns", "SMGs", "SMG"), ("Shotguns",), ("Tasers",)),
        *(("Rifles", "Assault Rifles", "Sniper Rifles"), ("Machine Guns",)),
    ),
    CLOSE_COMBAT: (("Clubs", "Batons"), ("Blades",), (UNARMED, "Unarmed Combat")),
}
ONE, WIDE, FREE = "one", "wide", "free"
MELEE, GUN, BOW, CROSSBOW, THROWN, BLAST = "melee", "gun", "bow", "crossbow", "thrown", "blast"
DIRECT_SPELL, INDIRECT_SPELL = "direct spell", "indirect spell"
KINDS = (MELEE, GUN, BOW, CROSSBOW, THROWN, BLAST, DIRECT_SPELL, INDIRECT_SPELL)  # of attack
FIRE, COLD, CHEMICAL, ELECTRICITY = ELEMENTS = ("fire", "cold", "chemical", "electricity")


def band_at(metres: float) -> int:
    return bisect_left(BAND_ENDS, metres)


class DamageValue(Value, frozen=True):
    boxes: int
    stun: bool = False
    element: str = ""  # one of ELEMENTS

    def of(self, boxes: int) -> "DamageValue":
        """That many boxes of the same kind."""
        return DamageValue(boxes, self.stun, self.element)

    def plus(self, boxes: int) -> "DamageValue":
        return self.of(self.boxes + boxes)

    def __str__(self) -> str:
        element = "e" if self.element == ELECTRICITY else self.element
        return f"{self.boxes}{'S' if self.stun else 'P'}{element and f'({element})'}"


def read_dv(raw: object) -> DamageValue:
    elements = {"": "", "e": ELECTRICITY, "electric": ELECTRICITY} | {name: name for name in ELEMENTS}
    match = re.fullmatch(rf"(\d{{1,2}})([ps])({'|'.join(elements)})", fold(read.text(raw)))
    if not match:
        raise Malformed("write a damage value like 3P, 4S, 5S(e), or 4P with (fire), (cold) or (chemical).")
    return DamageValue(int(match[1]), match[2] == "s", elements[match[3]])


class Weapon(Shared, frozen=True):
    name: str
    short: tuple[str, ...]
    dv: DamageValue
    settings: tuple[str, ...]  # of SS, SA, BF and FA; none in melee
    ar: tuple[int | None, ...]  # by band; None where it cannot attack
    rounds: int
    specializations: tuple[str, ...]  # one, and its other names
    hands: int

    @property
    def skill(self) -> str:
        return FIREARMS if self.settings else CLOSE_COMBAT

    @property
    def kind(self) -> str:
        return GUN if self.settings else MELEE


class Armor(Shared, frozen=True):
    name: str
    short: tuple[str, ...]
    rating: int
    adds: bool  # to the best of what else is worn


class Mode(Shared, frozen=True):
    name: str
    setting: str  # what the gun must be switched to
    spread: str  # ONE target, a WIDE burst at two, or a FREE split
    rounds: int
    ar: int
    dv: int
    minors: int
    high_velocity: bool


class Gear(Shared, frozen=True):
    weapons: tuple[Weapon, ...]
    armors: tuple[Armor, ...]
    house_modes: tuple[Mode, ...]
    core_modes: tuple[Mode, ...]

    def weapon(self, name: str) -> Weapon:
        return lookup(name, {called: w for w in self.weapons for called in (w.name, *w.short)}, "weapon")

    def armor(self, name: str) -> Armor:
        return lookup(name, {called: a for a in self.armors for called in (a.name, *a.short)}, "armor")


def _rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files(__package__).joinpath(name).read_text("utf-8").splitlines()))


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("/")))


def _weapon(row: dict[str, str]) -> Weapon:
    return Weapon(
        row["name"],
        _parts(row["short"]),
        read_dv(row["dv"]),
        _parts(row["modes"]),
        tuple(None if ar == "-" else int(ar) for ar in _parts(row["ar"])),
        int(row["rounds"]),
        next(names for group in SPECIALIZATIONS.values() for names in group if names[0] == row["specialization"]),
        int(row["hands"]),
    )


def _mode(row: dict[str, str], prefix: str) -> Mode:
    numbers = (int(row[column]) for column in ("rounds", f"{prefix}ar", "dv", f"{prefix}minors"))
    rounds, ar, dv, minors = numbers
    return Mode(row["name"], row["setting"], row["spread"], rounds, ar, dv, minors, bool(row["high_velocity"]))


@cache
def bundled_gear() -> Gear:
    modes = _rows("modes.csv")
    return Gear(
        tuple(map(_weapon, _rows("weapons.csv"))),
        tuple(Armor(r["name"], _parts(r["short"]), int(r["rating"]), bool(r["adds"])) for r in _rows("armor.csv")),
        tuple(_mode(row, "") for row in modes),
        tuple(_mode(row, "core_") for row in modes),
    )

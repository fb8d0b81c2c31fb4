"""The tables of weapons, grenades, ammunition, armor and firing modes, and the range bands."""

import csv
import re
from bisect import bisect_left
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from affray.engine import fields as read
from affray.errors import Malformed
from affray.names import fold, lookup
from affray.values import Shared, Value

TYPICAL = {"close": 2.0, "near": 20.0, "medium": 150.0, "far": 375.0, "extreme": 600.0}
BANDS = tuple(TYPICAL)
BAND_ENDS = (3, 50, 250, 500)

FIREARMS, CLOSE_COMBAT, ATHLETICS, EXOTIC = "Firearms", "Close Combat", "Athletics", "Exotic Weapons"
ARCHERY, THROWING, LAUNCHERS, WHIPS = "Archery", "Throwing", "Launchers", "Whips"
UNARMED = "Unarmed"
SPECIALIZATIONS = {  # each with its other names
    FIREARMS: (
        *(("Pistols",), ("Machine Pistols",), ("Submachine Guns", "SMGs", "SMG"), ("Shotguns",), ("Tasers",)),
        *(("Rifles", "Assault Rifles", "Sniper Rifles"), ("Machine Guns",), ("Assault Cannons",)),
    ),
    CLOSE_COMBAT: (("Clubs", "Batons"), ("Blades",), (UNARMED, "Unarmed Combat")),
    ATHLETICS: ((ARCHERY, "Bows", "Crossbows"), (THROWING, "Thrown Weapons", "Throwing Weapons")),
    EXOTIC: ((LAUNCHERS, "Grenade Launchers"), (WHIPS,)),
}
ONLY_FOR_WEAPONS = (FIREARMS, CLOSE_COMBAT)  # the other skills have specializations of any name
_SKILL_OF = {names[0]: skill for skill, groups in SPECIALIZATIONS.items() for names in groups}
_NAMES_OF = {names[0]: names for groups in SPECIALIZATIONS.values() for names in groups}
BOW_RATINGS, QUIVER = range(1, 15), 20
ONE, WIDE, FREE = "one", "wide", "free"
MELEE, GUN, BOW, CROSSBOW, THROWN, BLAST = "melee", "gun", "bow", "crossbow", "thrown", "blast"
DIRECT_SPELL, INDIRECT_SPELL, POWER = "direct spell", "indirect spell", "power"
KINDS = (MELEE, GUN, BOW, CROSSBOW, THROWN, BLAST, DIRECT_SPELL, INDIRECT_SPELL, POWER)  # of attack
FIRE, COLD, CHEMICAL, ELECTRICITY = ELEMENTS = ("fire", "cold", "chemical", "electricity")


def band_at(metres: float) -> int:
    return bisect_left(BAND_ENDS, metres)


class DamageValue(Value, frozen=True):
    boxes: int
    stun: bool = False
    element: str = ""  # one of ELEMENTS
    magical: bool = False

    def of(self, boxes: int) -> "DamageValue":
        """That many boxes of the same kind."""
        return DamageValue(boxes, self.stun, self.element, self.magical)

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


class Blast(Value, frozen=True):
    """What a grenade does. Its own DV is that of the inner ring."""

    radius: int
    outer: tuple[int, ...] = (0, 0)  # the DV of the other two rings
    brings: tuple[tuple[str, tuple[int, ...]], ...] = ()  # statuses, each with its level by ring
    cloud: str = ""  # the effect that it leaves there

    @property
    def only_cloud(self) -> bool:
        return bool(self.cloud) and not (self.brings or any(self.outer))


class Weapon(Shared, frozen=True, dict=True):
    name: str
    short: tuple[str, ...]
    dv: DamageValue
    settings: tuple[str, ...]  # of SS, SA, BF and FA; none in melee
    ar: tuple[int | None, ...]  # by band; None where it cannot attack
    rounds: int
    specializations: tuple[str, ...]  # one, and its other names
    hands: int
    strength: int = 0  # a bow's rating, which it takes to draw it
    blast: Blast | None = None
    natural: bool = False  # a spirit's, which is always ready and never runs out

    @cached_property
    def skill(self) -> str:
        if self.specializations:
            return _SKILL_OF[self.specializations[0]]
        return FIREARMS if self.settings else CLOSE_COMBAT

    @cached_property
    def thrown(self) -> bool:
        return THROWING in self.specializations

    @cached_property
    def kind(self) -> str:
        if self.blast or LAUNCHERS in self.specializations:
            return BLAST
        if self.natural and self.settings:
            return POWER
        if ARCHERY in self.specializations:
            return BOW if self.strength else CROSSBOW
        return THROWN if self.thrown else GUN if self.settings else MELEE


class Ammo(Shared, frozen=True):
    name: str
    short: tuple[str, ...] = ()
    ar: int = 0
    dv: int = 0
    becomes: DamageValue | None = None  # the kind of damage, in place of the gun's
    topples: bool = False  # as gel does
    backfires: bool = False  # on a critical glitch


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
    ammo: tuple[Ammo, ...] = ()
    own_spells: tuple[Any, ...] = ()  # those that the table added or changed
    own_augmentations: tuple[Any, ...] = ()

    @property
    def grenades(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.blast]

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
        _NAMES_OF[row["specialization"]],
        int(row["hands"]),
    )


def _bow(rating: int) -> Weapon:
    """Its figures follow from its rating (sr6-beyond-guns.md, "Thrown weapons and bows")."""
    half, quarter = -(-rating // 2), -(-rating // 4)
    short, ar = (f"Bow (Rating {rating})",), (half, rating, quarter, None, None)
    return Weapon(f"Bow {rating}", short, DamageValue(half), ("SS",), ar, QUIVER, _NAMES_OF[ARCHERY], 2, rating)


def grenade(name: str, short: tuple[str, ...], dv: DamageValue, blast: Blast) -> Weapon:
    """Its AR is added to the thrower's unarmed AR."""
    return Weapon(name, short, dv, ("SS",), (0, -1, -6, None, None), 1, _NAMES_OF[THROWING], 1, blast=blast)


def read_brings(raw: object) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """`blinded 3/2/1, dazed`."""
    found = []
    for item in read.items(raw):
        if not (match := re.fullmatch(r"([^\d/]+?)(?: (\d\d?(?:/\d\d?/\d\d?)?))?", read.text(item, 60))):
            raise Malformed("give each status with any level, or with one for each ring, as in: blinded 3/2/1, dazed.")
        found.append((match[1], (tuple(map(int, _parts(match[2] or "1"))) * 3)[:3]))
    return tuple(found)


def read_becomes(raw: object) -> DamageValue:
    try:
        return read_dv(f"0{read.text(raw)}")
    except Malformed:
        raise Malformed("write a kind of damage like P, S, S(e) or P(fire).") from None


def _grenade(row: dict[str, str]) -> Weapon:
    blast = Blast(int(row["radius"]), tuple(map(int, _parts(row["outer"]))), read_brings(row["brings"]), row["cloud"])
    return grenade(row["name"], _parts(row["short"]), read_dv(row["dv"]), blast)


def _ammo(row: dict[str, str]) -> Ammo:
    becomes = read_becomes(row["becomes"]) if row["becomes"] else None
    flags = bool(row["topples"]), bool(row["backfires"])
    return Ammo(row["name"], _parts(row["short"]), int(row["ar"]), int(row["dv"]), becomes, *flags)


def _mode(row: dict[str, str], prefix: str) -> Mode:
    numbers = (int(row[column]) for column in ("rounds", f"{prefix}ar", "dv", f"{prefix}minors"))
    rounds, ar, dv, minors = numbers
    return Mode(row["name"], row["setting"], row["spread"], rounds, ar, dv, minors, bool(row["high_velocity"]))


@cache
def bundled_gear() -> Gear:
    modes = _rows("modes.csv")
    return Gear(
        (*map(_weapon, _rows("weapons.csv")), *map(_bow, BOW_RATINGS), *map(_grenade, _rows("grenades.csv"))),
        tuple(Armor(r["name"], _parts(r["short"]), int(r["rating"]), bool(r["adds"])) for r in _rows("armor.csv")),
        tuple(_mode(row, "") for row in modes),
        tuple(_mode(row, "core_") for row in modes),
        tuple(map(_ammo, _rows("ammo.csv"))),
    )

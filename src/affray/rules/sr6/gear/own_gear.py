"""Own weapons and armor, and changes to the table of firing modes."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine import own_gear as own
from affray.engine.options import Option, choice_option
from affray.engine.own_gear import GearField, GearKind, Values
from affray.engine.ruleset import RuleSet
from affray.errors import Illegal, Malformed, within
from affray.names import fold, lookup, plain_minus
from affray.rules.sr6.gear.tables import (
    BANDS,
    CLOSE_COMBAT,
    FIREARMS,
    SPECIALIZATIONS,
    WHIPS,
    Ammo,
    Armor,
    Blast,
    Gear,
    Mode,
    Weapon,
    bundled_gear,
    grenade,
    read_becomes,
    read_brings,
    read_dv,
)

_SPECIALIZATIONS = {name: names for groups in SPECIALIZATIONS.values() for names in groups for name in names}
WEAPON_FIELDS = (
    GearField("dv", "damage value, such as 3P, 5S(e) or 4P(fire)", read_dv, needed=True),
    own.row("ar", "attack ratings without Strength or accessories, or -", BANDS, -9, 99, gaps=True, needed=True),
    own.choices("modes", "a gun's; none in melee", ("SS", "SA", "BF", "FA")),
    own.number("rounds", "in a gun's magazine", 1, 999),
    GearField(
        "specialization",
        "the one that applies to it",
        lambda raw: lookup(read.text(raw), _SPECIALIZATIONS, "specialization", prefix=True),
        "choice",
        tuple(dict.fromkeys(names[0] for names in _SPECIALIZATIONS.values())),
    ),
    own.number("hands", "1 or 2", 1, 2),
)
GRENADE_FIELDS = (
    GearField("dv", "within 1 m, such as 16P; 0S for none", read_dv, needed=True),
    own.row("outer", "the DV further out", ("to 3 m", "beyond"), 0, 99),
    own.number("radius", "in metres", 1, 99, needed=True),
    GearField("brings", "statuses for 2 rounds, such as blinded 3/2/1, dazed", read_brings),
    own.text("cloud", "the effect that it leaves there, such as smoke"),
)
AMMO_FIELDS = (
    own.number("ar", "added to the Attack Rating", -9, 9),
    own.number("dv", "added to the damage value", -9, 9),
    GearField("becomes", "the kind of damage, such as S or S(e), if not the gun's", read_becomes),
    own.flag("topples", "knocks down, as gel does"),
    own.flag("backfires", "bursts the gun on a critical glitch"),
)
ARMOR_FIELDS = (
    own.number("rating", "added to Defense Rating", 0, 30, needed=True),
    own.flag("adds", "counts on top of the best other piece, as a helmet does"),
)


def _names(items: Iterable[Weapon | Armor | Ammo]) -> dict[str, str]:
    return {name: item.name for item in items for name in (item.name, *item.short)}


def weapon_kind(gear: Gear) -> GearKind:
    return GearKind("weapon", "A weapon", WEAPON_FIELDS, _add_weapon, _names(gear.weapons))


def armor_kind(gear: Gear) -> GearKind:
    return GearKind("armor", "Armor", ARMOR_FIELDS, _add_armor, _names(gear.armors))


def grenade_kind(gear: Gear) -> GearKind:
    return GearKind("grenade", "A grenade", GRENADE_FIELDS, _add_grenade, _names(gear.grenades))


def ammo_kind(gear: Gear) -> GearKind:
    return GearKind("ammo", "Ammunition", AMMO_FIELDS, _add_ammo, _names(gear.ammo))


def _add_grenade(gear: Gear, name: str, like: str, values: Values) -> Gear:
    model = gear.weapon(lookup(like, grenade_kind(gear).known or {}, "grenade")) if like else None
    short = next((weapon.short for weapon in gear.weapons if weapon.name == name), ())
    blast = replace((model and model.blast) or Blast(0), **{key: values[key] for key in values.keys() - {"dv"}})
    made = grenade(name, short, model.dv if model and "dv" not in values else values["dv"], blast)
    return replace(gear, weapons=own.with_item(gear.weapons, made))


def _add_ammo(gear: Gear, name: str, like: str, values: Values) -> Gear:
    known = {called: ammo for ammo in gear.ammo for called in (ammo.name, *ammo.short)}
    model = lookup(like, known, "kind of ammunition") if like else Ammo(name)
    short = known[name].short if name in known else ()
    return replace(gear, ammo=own.with_item(gear.ammo, replace(model, name=name, short=short, **values)))


def _add_weapon(gear: Gear, name: str, like: str, values: Values) -> Gear:
    model = gear.weapon(like) if like else Weapon(name, (), values["dv"], (), (), 0, (), 2 if _is_long(values) else 1)
    short = next((weapon.short for weapon in gear.weapons if weapon.name == name), ())
    changes = own.renamed(values, modes="settings", specialization="specializations")
    weapon = replace(model, name=name, short=short, **changes)
    if weapon.thrown and not weapon.settings:
        weapon = replace(weapon, settings=("SS",), rounds=weapon.rounds or 1)
    if bool(weapon.settings) != bool(weapon.rounds):
        raise Malformed("a gun needs both its modes and its rounds, and a melee weapon has neither.")
    if all(ar is None for ar in weapon.ar) or (not weapon.settings and set(weapon.ar[1:]) != {None}):
        raise Illegal("a weapon needs an AR in some band, and a melee weapon has one only at close range.")
    in_melee = weapon.skill == CLOSE_COMBAT or WHIPS in weapon.specializations
    if in_melee == bool(weapon.settings):
        skill = FIREARMS if weapon.settings else CLOSE_COMBAT
        raise Illegal(f"{weapon.specializations[0]} is not a specialization of {skill}.")
    return replace(gear, weapons=own.with_item(gear.weapons, weapon))


def _is_long(values: Values) -> bool:
    return bool(
        {"Rifles", "Shotguns", "Machine Guns", "Assault Cannons"}.intersection(values.get("specialization", ()))
    )


def _add_armor(gear: Gear, name: str, like: str, values: Values) -> Gear:
    model = gear.armor(like) if like else Armor(name, (), 0, False)
    short = next((armor.short for armor in gear.armors if armor.name == name), ())
    return replace(gear, armors=own.with_item(gear.armors, replace(model, name=name, short=short, **values)))


_AS_LISTED = "table"
_MODE_LIMITS = {"rounds": (1, 100), "ar": (-20, 0), "dv": (0, 20), "minors": (0, 5)}


def _mode_changes(written: str) -> dict[str, int]:
    pair = r"([A-Za-z]+)[\s=:]*([+-]?\d+)"
    text = "" if fold(written) == _AS_LISTED else plain_minus(read.text(written))
    if re.sub(rf"{pair}|[\s,;]", "", text):
        raise Malformed("write any of rounds, ar, dv and minors, each with its number, as in: ar -2 dv 1.")
    changes = {}
    for key, raw in read.keyed(dict(re.findall(pair, text)), _MODE_LIMITS, "column").items():
        with within(key):
            changes[key] = read.number(raw, *_MODE_LIMITS[key])
    return changes


def _tidy_mode(written: str) -> str:
    return " ".join(f"{key} {number}" for key, number in _mode_changes(written).items()) or _AS_LISTED


CORE_MODES = choice_option(
    "firing-modes", {"house": False, "core": True}, "core makes sa and wide -2 AR, and wide free of its Minor"
)
MODE_OPTIONS = {
    name: Option(
        f"mode-{name}",
        (_AS_LISTED,),
        f"Changes to {name}: any of rounds, ar, dv, minors",
        _tidy_mode,
        meaning=_mode_changes,
    )
    for name in (mode.name for mode in bundled_gear().house_modes)
}


def mode_table(rules: RuleSet[Any]) -> list[Mode]:
    table = rules.gear.core_modes if rules.option(CORE_MODES) else rules.gear.house_modes
    return [replace(mode, **rules.option(MODE_OPTIONS[mode.name])) for mode in table]

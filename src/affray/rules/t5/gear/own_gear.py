"""A table's own weapons and armor, from a house-rule file."""

import re

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine import own_gear as own
from affray.engine.own_gear import GearField, GearKind, Values
from affray.errors import Illegal, Malformed
from affray.names import lookup, one_of
from affray.rules.t5.gear.reading import (
    EFFECTS,
    by_name,
    read_ammo_code,
    read_armor,
    read_capacity,
    read_weapon,
    usual_knowledge,
)
from affray.rules.t5.gear.tables import Armor, Effects, Gear, Weapon
from affray.rules.traveller.grenades.counting import CLOUD_FIELD

_NO_GEAR = Gear((), ())


def _read_effects(raw: object) -> Effects:
    written = " ".join(map(read.text, read.items(raw)))
    for effect in re.findall(r"[^\W\d]{2,}", written):
        one_of(effect, EFFECTS, "effect")
    weapon = read_weapon(f"effects R=0 {written}", _NO_GEAR)
    if weapon.name != "effects" or weapon.auto or weapon.ignored:
        raise Malformed("give only effects, such as Bullet-2 Blast-1.")
    return weapon.effects


_WEAPON = (
    own.number("range", "R, its farthest band; 0 in melee", 0, 9, needed=True),
    GearField("effects", "such as Bullet-2 Blast-1", _read_effects, needed=True),
    own.flag("auto", "fires bursts or full auto"),
    own.text("knowledge", "what adds to Fighter"),
    GearField("ammo-code", "the doubles that it ignores, such as 3+", lambda raw: read_ammo_code(read.text(raw))),
    GearField("capacity", "low, normal, high, or the modifier", lambda raw: read_capacity(str(raw))),
    own.choices("traits", "a grenade is thrown, and a launcher fires them", ("grenade", "launcher")),
    CLOUD_FIELD,
)
_ARMOR = (
    own.number("ar", "armor value", 0, 999, needed=True),
    own.flag("ablative", "counts double against Burn"),
    GearField(
        "protections",
        "such as Se=5 So=1",
        lambda raw: read_armor(f"Ar=0 {' '.join(map(read.text, read.items(raw)))}", _NO_GEAR).protections,
    ),
)


def gear_kinds(gear: Gear) -> tuple[GearKind, ...]:
    return (
        GearKind("weapon", "A weapon", _WEAPON, _add_weapon, {n: w.name for n, w in by_name(gear.weapons).items()}),
        GearKind("armor", "Armor", _ARMOR, _add_armor, {n: a.name for n, a in by_name(gear.armor).items()}),
    )


def _add_weapon(gear: Gear, name: str, like: str, values: Values) -> Gear:
    if like:
        model = read_weapon(like, gear)
    else:
        model = Weapon(name, 0, (), knowledge=usual_knowledge(values["range"], values["effects"]))
    capacity = values.pop("capacity", {})
    also = next((weapon.also for weapon in gear.weapons if weapon.name == name), ())
    weapon = replace(model, name=name, also=also, **own.renamed(values, ammo_code="ignored") | capacity)
    if not weapon.is_gun and (weapon.auto or weapon.ignored or capacity):
        raise Illegal("only a gun has an ammo code, a capacity or automatic fire.")
    return replace(gear, weapons=own.with_item(gear.weapons, weapon))


def _add_armor(gear: Gear, name: str, like: str, values: Values) -> Gear:
    model = lookup(like, by_name(gear.armor), "armor") if like else Armor(name, 0)
    also = next((armor.also for armor in gear.armor if armor.name == name), ())
    armor = replace(model, name=name, also=also, **own.renamed(values, ar="value"))
    armor = replace(armor, like=model.like or model.name) if model.name != name else armor
    return replace(gear, armor=own.with_item(gear.armor, armor))

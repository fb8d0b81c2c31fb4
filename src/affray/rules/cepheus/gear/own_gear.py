"""Gear as it is written: the bundled list, a table's own, and one combatant's (cepheus.md, "Gear")."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec.structs import replace

from affray.dice.notation import read_roll
from affray.engine import fields as read
from affray.engine import own_gear as own
from affray.engine.own_gear import GearKind, Values
from affray.engine.ruleset import Catalog
from affray.errors import Illegal, Malformed
from affray.rules.cepheus.gear.tables import BLASTS, BURSTS, RANGE_DMS, TYPICAL, Armor, Gear, Weapon

_WEAPON_FIELDS = (
    own.choice("range", "its row of the table of ranges", RANGE_DMS, needed=True),
    replace(own.text("skill", "such as Slug Rifle"), needed=True),
    own.number("dice", "of damage", 0, 20, needed=True),
    own.number("plus", "added to the damage", -20, 20),
    own.text("or-skill", "another that will do"),
    own.choices("fires", "the rounds in a shot or a burst", map(str, (1, *BURSTS))),
    own.number("magazine", "rounds; 0 never runs out", 0, 999),
    own.number("reload", "minor actions", 1, 3),
    own.number("strength", "-1 for each point of STR under this", 0, 33),
    own.number("ap", "armor that it ignores, under the option armor-piercing", 0, 99),
    own.choice("blast", "for a grenade or a launcher", BLASTS),
    own.flag("recoil", "-2 in zero gravity"),
    own.flag("laser", "it meets reflec, ablat, smoke and aerosol as a laser"),
    own.flag("sight", "+1 to an aimed attack"),
    own.flag("throwable", "a melee weapon that can be thrown"),
)
_ARMOR_FIELDS = (
    own.number("rating", "points off each hit", 0, 99, needed=True),
    own.number("laser-rating", "against lasers, if different", 0, 99),
    own.text("skill", "attacks are at -3 without it"),
    own.flag("layers", "it adds to another armor"),
    own.flag("ablates", "each laser hit takes 1 off its rating against lasers"),
    own.flag("powered", "+4 STR and DEX for DMs, and it ignores suppression"),
)


def _add_weapon(gear: Gear, name: str, like: str, values: Values) -> Gear:
    if "fires" in values:
        values["fires"] = tuple(map(int, values["fires"])) or (1,)
    weapon = replace(gear.weapon(like) if like else Weapon(name), name=name, **own.renamed(values))
    if weapon.melee and (weapon.magazine or weapon.blast or weapon.fires != (1,)):
        raise Illegal("a melee weapon has no magazine, blast or bursts.")
    return replace(gear, weapons=own.with_item(gear.weapons, weapon))


def _add_armor(gear: Gear, name: str, like: str, values: Values) -> Gear:
    armor = replace(gear.suit(like) if like else Armor(name), name=name, **own.renamed(values))
    return replace(gear, armor=own.with_item(gear.armor, armor))


def gear_kinds(gear: Gear) -> tuple[GearKind, GearKind]:
    weapons = {name: weapon.name for weapon in gear.weapons for name in weapon.names}
    return (
        GearKind("weapon", "A weapon", _WEAPON_FIELDS, _add_weapon, weapons),
        GearKind("armor", "Armor", _ARMOR_FIELDS, _add_armor, {armor.name: armor.name for armor in gear.armor}),
    )


@cache
def bundled_gear() -> Gear:
    gear, written = Gear(), tomllib.loads(files(__package__).joinpath("bundled.toml").read_text("utf-8"))
    for index, kind in enumerate(("weapon", "armor")):
        for line in written[kind]:
            gear = gear_kinds(gear)[index].added(gear, line)
    return gear


def read_weapon(raw: Any, gear: Gear) -> Weapon:
    """A name, one `with a laser sight`, a natural weapon such as `Claws (2d6)`, or a table of its own figures."""
    if not isinstance(raw, Mapping):
        raw = read.text(raw)
        if sighted := re.fullmatch(r"(?i)(.+) with (?:an? )?(?:laser |telescopic )?sights?", raw):
            return replace(gear.weapon(sighted[1]), sight=True)
        if not (natural := re.fullmatch(r"(?i)(.+?) ?\((\d+d6?(?: ?[+-] ?\d+)?)\)", raw)):
            return gear.weapon(raw)
        dice, known = read_roll(natural[2]), gear_kinds(gear)[0].proper(natural[1])
        raw = {"name": natural[1], "like": known or "Unarmed", "dice": dice.count, "plus": dice.plus}
    added: Gear = gear_kinds(gear)[0].added(gear, raw)
    return added.weapon(read.text(gear_kinds(gear)[0].as_table(raw)["name"]))


def read_armor(raw: object, gear: Gear) -> tuple[Armor, ...]:
    """Each is a name, one with its rating such as `Hide (2)`, or a table of its own figures."""
    kind, worn = gear_kinds(gear)[1], []
    for item in read.items(re.sub(r"(?i) (?:and|over) ", ",", raw) if isinstance(raw, str) else raw):
        if not isinstance(item, Mapping):
            rated = re.fullmatch(r"(.+?) ?\((\d+)\)", read.text(item))
            item = {"name": rated[1], "rating": rated[2]} if rated else {"name": gear.suit(read.text(item)).name}
        worn.append(kind.added(gear, item).suit(read.text(kind.as_table(item)["name"])))
    if len([armor for armor in worn if not armor.layers]) > 1 or len(set(worn)) < len(worn):
        raise Malformed("only reflec, or armor that layers, is worn with another.")
    return tuple(worn)


def _rest(item: Weapon | Armor, plain: Weapon | Armor, shown: int) -> str:
    """Whatever else is out of the ordinary."""
    pairs = [(key.replace("_", "-"), getattr(item, key), getattr(plain, key)) for key in item.__struct_fields__]
    odd = [
        (key, "/".join(map(str, it)) if isinstance(it, tuple) else it)
        for key, it, usual in pairs[shown:]
        if it != usual
    ]
    return ", ".join(key if value is True else f"{key} {value}" for key, value in odd)


def weapon_line(w: Weapon) -> dict[str, str]:
    return {"Range": w.range, "Skill": w.skill, "Figures": _rest(w, Weapon(""), 3)}


def catalogs(gear: Gear) -> list[Catalog]:
    weapons = [(w.name, *weapon_line(w).values()) for w in gear.weapons]
    armor = [(a.name, str(a.rating), _rest(a, Armor(""), 2)) for a in gear.armor]
    rows = {name: (*dms, *[None] * (len(TYPICAL) - len(dms))) for name, dms in RANGE_DMS.items()}
    ranges = [(name, *("" if dm is None else f"{dm:+}" for dm in dms)) for name, dms in rows.items()]
    return [
        Catalog("Weapons", ("Weapon", *weapon_line(Weapon(""))), weapons),
        Catalog("Ranges", ("Range", *map(str.capitalize, TYPICAL)), ranges),
        Catalog("Armor", ("Armor", "Rating", "Also"), list(armor)),
    ]

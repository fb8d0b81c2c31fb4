"""Gear as referees type it: a name from the tables, or a name and its figures (t5.md, "Your own gear")."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from affray.dice.readings import SIDES
from affray.engine import fields as read
from affray.errors import Illegal, Malformed, within
from affray.names import fold, lookup, one_of, plain_minus, unknown
from affray.rules.t5.gear.protections import KINDS
from affray.rules.t5.gear.tables import (
    BEAMS,
    BLADES,
    NO_ARMOR,
    SLUG_THROWER,
    WOUNDING,
    Armor,
    Carried,
    Effects,
    Gear,
    Weapon,
)
from affray.rules.traveller.grenades.charge import GRENADE
from affray.rules.traveller.grenades.counting import COUNT, check_uncounted, how_many, with_count

G = TypeVar("G", bound=Weapon | Armor)

MAGAZINES, HIGH_CAPACITY = 4, 2  # Ruling: four magazines unless stated, and high capacity is +2.
MOST_MAGAZINES, MOST_DICE = 999, 60
EFFECTS = (
    *WOUNDING,
    *("Bang", "Flash", "Corrode", "Gas", "Tranq", "Poison", "Infect", "Elec", "EMP", "Rad", "Psi", "Stench"),
    *("Sound", "Pain", "Hot", "Cold", "Freeze", "Vacc", "Grav", "Mag", "Suff", "Wound"),
)

# Cost, mass and burden are accepted so that a line can be pasted whole. No rule here uses them.
_TRADE = r"[KM]?Cr ?\d[\d.,]*|\d[\d.,]* ?kg|B ?= ?[+-]?\d+"
_EFFECT, _KIND = "|".join(EFFECTS), "|".join(KINDS)
_WEAPON_PART = re.compile(
    rf"(?i)(?<![^\s,:])(?:Wx ?:|(?:{_TRADE}|R ?= ?(?P<range>\d+)|M ?= ?(?P<code>\d+\+?)"
    rf"|(?:H\d ?= ?)?(?P<effect>{_EFFECT}) ?- ?(?P<dice>\d+)D?"
    # Before another word, as in Auto Cannon, it belongs to the name.
    rf"|(?P<auto>(?:full[ -]?)?auto|burst)(?! (?!Wx|[KM]?Cr ?\d|(?:{_EFFECT}) ?-)[a-z]{{2}}))(?![^\s,]))"
)
_ARMOR_PART = re.compile(
    rf"(?i)(?<![^\s,:])(?:Ax ?:|(?:{_TRADE}|Ar ?=? ?(?P<value>\d+)|(?P<kind>{_KIND}) ?= ?(?P<rating>\d+))(?![^\s,]))"
)


def read_weapons(raw: object, gear: Gear) -> tuple[Carried, ...]:
    # The comma in Cr1,500 does not start another weapon.
    items = read.items(re.sub(r"(?<=\d),(?=\d)", "", raw) if isinstance(raw, str) else raw)
    weapons = [_carried(item if isinstance(item, Mapping) else {"name": item}, gear) for item in items]
    names = [fold(c.weapon.name) for c in weapons]
    # A second of a kind needs a name of its own, or it could never be chosen.
    return tuple(
        replace(c, weapon=replace(c.weapon, name=f"{c.weapon.name} {before + 1}", also=()))
        if (before := names[:index].count(names[index]))
        else c
        for index, c in enumerate(weapons)
    )


def _carried(raw: object, gear: Gear) -> Carried:
    table = with_count(read.keyed(raw, ("name", "magazines", "capacity", "auto", "knowledge", COUNT)))
    if "name" not in table:
        raise Malformed('a weapon needs its name, as in {name = "Rifle", magazines = 6}.')
    weapon = read_weapon(read.text(table["name"]), gear)
    with within(weapon.name):
        if "knowledge" in table:
            weapon = replace(weapon, knowledge=read.text(table["knowledge"], 60))
        if GRENADE in weapon.traits:
            return Carried(weapon).holding(how_many(table))
        check_uncounted(table)
        if not weapon.is_gun:
            if table.keys() & {"magazines", "capacity", "auto"}:
                raise Illegal("only a gun has magazines, a capacity or automatic fire.")
            return Carried(weapon)
        with within("auto"):
            weapon = replace(weapon, auto=read.flag(table.get("auto", weapon.auto)))
        with within("capacity"):
            weapon = replace(weapon, **read_capacity(str(table.get("capacity", 0))))
        with within("magazines"):
            return Carried(weapon).holding(read.number(table.get("magazines", MAGAZINES), 0, MOST_MAGAZINES))


def read_capacity(written: str) -> dict[str, int]:
    if any(map(str.isdigit, written)):
        return {"capacity": read.number(written, 0, 9)}
    kind = one_of(written, ("low", "normal", "high"), "capacity")
    return {"capacity": HIGH_CAPACITY if kind == "high" else 0, "low_capacity": kind == "low"}


def read_weapon(written: str, gear: Gear) -> Weapon:
    """What the extension leaves out comes from the table's weapon that the name mentions."""
    if listed := _in_table(written, gear.weapons):
        return listed
    name, parts = _split(written, _WEAPON_PART)
    if not parts:
        return lookup(name, by_name(gear.weapons), "weapon")
    if not fold(name):
        raise Malformed(f'"{written}" needs a name, as in "Pistol-6 R=2 Bullet-1". Commas go between weapons.')
    for word in re.findall(r"\b([^\W\d]+)-\d", name):
        if difflib.get_close_matches(word.title(), EFFECTS, cutoff=0.75):
            raise unknown(word, EFFECTS, "effect")
    model = _mentioned(name, gear.weapons)
    with within(name):
        effects = tuple((one_of(p["effect"], EFFECTS, "effect"), int(p["dice"])) for p in parts if p["effect"])
        reach = _once(parts, "range", "R=")
        if not model and not (reach and effects):
            raise Malformed("give its range and effects, such as R=2 Bullet-1.")
        if sum(dice for _, dice in effects) > MOST_DICE:
            raise Illegal(f"its effects come to more than {MOST_DICE}D.")
        with within("R"):
            band = read.number(reach, 0, 9) if reach or not model else model.range
        return Weapon(
            name,
            band,
            effects or (model.effects if model else ()),
            any(p["auto"] for p in parts) or bool(model and model.auto),
            model.knowledge if model and model.knowledge != SLUG_THROWER else usual_knowledge(band, effects),
            (model.name, *model.also) if model else (),
            read_ammo_code(_once(parts, "code", "M=")),
            traits=model.traits if model else (),
            cloud=model.cloud if model else "",
        )


def usual_knowledge(band: int, effects: Effects) -> str:
    kinds = dict(effects)
    if band == 0:
        return BLADES
    return BEAMS if "Burn" in kinds and "Bullet" not in kinds else SLUG_THROWER


def read_ammo_code(code: str) -> tuple[int, ...]:
    if not code:
        return ()
    with within("M"):
        face = read.number(code.rstrip("+"), 1, 6)
    return tuple(SIDES[face - 1 :]) if code.endswith("+") else (face,)


def read_armor(raw: object, gear: Gear) -> Armor:
    items = read.items(raw if isinstance(raw, list) else [raw])
    if len(items) > 1:
        raise Illegal("wear one kind of armor.")
    written = read.text(items[0]) if items else ""
    if fold(written) in ("", "none"):
        return NO_ARMOR
    if listed := _in_table(written, gear.armor):
        return listed
    name, parts = _split(written, _ARMOR_PART)
    if not parts:
        known = by_name(gear.armor)
        return lookup(name, known | {f"{short} armor": kind for short, kind in known.items()}, "armor")
    model, value = _mentioned(name, gear.armor), _once(parts, "value", "Ar=")
    if not value and not model:
        raise Malformed(f'"{written}" needs its Ar, such as Ar=14.')
    rating = model.value if model and not value else read.number(value)
    own = dict(model.protections if model else ()) | {
        p["kind"].title(): read.number(p["rating"]) for p in parts if p["kind"]
    }
    like = (model.like or model.name) if model else ""
    return Armor(name or "Armor", rating, bool(model and model.ablative), (), like, tuple(own.items()))


def _split(written: str, part: re.Pattern[str]) -> tuple[str, list[re.Match[str]]]:
    """The name, which is the one stretch of text that is no part of the extension, and the parts."""
    text = plain_minus(written)
    stretches = [kept for stretch in part.sub("\n", text).split("\n") if (kept := stretch.strip(" ,:"))]
    name = stretches[0] if stretches else ""
    for stray in (*stretches[1:], *re.findall(r"\S*=\S*", name)):
        example = "R=2 Bullet-1 M=3+ Auto Cr150 1.1kg B=0" if part is _WEAPON_PART else "Ar=14 Ca=1"
        raise Malformed(f'"{stray}" is not part of an extension. Its parts look like {example}.')
    return name, list(part.finditer(text))


def _once(parts: Sequence[re.Match[str]], group: str, called: str) -> str:
    found = [part[group] for part in parts if part[group]]
    if len(found) > 1:
        raise Malformed(f"{called} is given twice. Keep one.")
    return found[0] if found else ""


def by_name(kinds: Sequence[G]) -> dict[str, G]:
    return {name: kind for kind in kinds for name in (kind.name, *kind.also)}


def _in_table(written: str, kinds: Sequence[G]) -> G | None:
    """A table's own gear may have a name that looks like an extension, such as Colt Auto."""
    return next((kind for kind in kinds if fold(kind.name) == fold(written)), None)


def _mentioned(name: str, kinds: Sequence[G]) -> G | None:
    """The longest name from the table that stands in this one as whole words."""
    words = re.findall(r"[^\W\d]+", name)
    runs = {fold("".join(words[start:end])) for start in range(len(words)) for end in range(start + 1, len(words) + 1)}
    known = by_name(kinds)
    return known.get(max((other for other in known if fold(other) in runs), key=len, default=""))

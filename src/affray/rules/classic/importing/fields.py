"""The fields of a person or an animal."""

import re

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.fields import Field, attribute
from affray.errors import Illegal, Malformed
from affray.ground import Spot
from affray.ground.geometry import read_square
from affray.names import fold
from affray.rules.classic.animals import read_behavior
from affray.rules.classic.fighter import Animal, Fighter, Person, Watch
from affray.rules.classic.gear.carried import read_weapons
from affray.rules.classic.gear.weapons import Gear
from affray.rules.traveller.character import ROBOT_FIELD, character_fields, stat_fields
from affray.rules.traveller.gear.armor import read_armor
from affray.rules.traveller.gear.in_hand import IN_HAND_FIELDS


def fighter_fields(gear: Gear) -> list[Field]:
    upp, current, *rest = character_fields(Person, (s for w in gear.weapons for s in (w.name, w.skill)))

    def hits(c: Fighter, raw: object) -> None:
        if c.sheet.upp:
            raise Illegal("give a upp for a person or hits for an animal, not both.")
        to_drop, more = _read_hits(raw)
        if not to_drop:
            raise Illegal("an animal needs at least 1 hit.")
        c.body = Animal(to_drop, more)

    def person(c: Fighter, raw: object) -> None:
        if c.animal:
            raise Illegal("an animal has hits, not a upp.")
        upp.put(c, raw)

    def wounds(c: Fighter, raw: object) -> None:
        if not c.animal:
            return current.put(c, raw)
        taken = c.body.hits + c.body.more - sum(_read_hits(raw))
        if taken < 0:
            raise Illegal(f"that is more than its hits of {c.body.hits}/{c.body.more}.")
        c.body = Animal(c.body.hits, c.body.more).after(taken)

    def taken(c: Fighter, raw: object) -> None:
        if not c.animal:
            raise Illegal("only an animal has hits. Set str, dex or end.")
        c.body = Animal(c.body.hits, c.body.more).after(read.number(raw, 0, c.body.hits + c.body.more))

    def behavior(c: Fighter, raw: object) -> None:
        c.sheet, c.attacking = replace(c.sheet, behavior=read_behavior(raw)), False

    def weapons(c: Fighter, raw: object) -> None:
        c.weapons = read.still_carried(c.weapons, read_weapons(raw, gear), lambda w: (w.name, w.ammo, w.dm))
        c.reloading = 0

    return [
        replace(upp, put=person),
        Field("hits", "an animal's hits, such as 20/9", hits),
        replace(current, put=wounds),
        *stat_fields(current),
        Field("taken", "points off an animal's hits", taken, in_scenario=False),
        *rest,
        ROBOT_FIELD,
        Field("weapons", "the first is in hand", weapons, tuple(weapon.name for weapon in gear.weapons)),
        attribute(
            "armor", "such as Cloth or Cloth +2", lambda raw: read_armor(raw, gear.armor), (a.name for a in gear.armor)
        ),
        attribute("wound", "an animal's pre-rolled wound number", lambda raw: read.number(raw, 0, 200)),
        attribute("pace", "the speed they run at: an animal's S number", lambda raw: read.number(raw, 0, 9)),
        Field("behavior", "an animal's codes, such as A5 F7 or chaser A0 F7", behavior),
        attribute("tiny", "no bigger than a housecat", read.flag),
        *IN_HAND_FIELDS,
        Field("watching", "a square of the map, or none", _put_watching),
    ]


def _read_hits(raw: object) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,3})\s*/\s*(\d{1,3})", read.text(raw))
    if not match:
        raise Malformed('write an animal\'s hits like "20/9".')
    return int(match[1]), int(match[2])


def _put_watching(c: Fighter, raw: object) -> None:
    c.watch = None if fold(str(raw)) == "none" else Watch(Spot(squares=(read_square(raw),)), False, ())

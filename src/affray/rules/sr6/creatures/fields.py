"""The fields that make someone a spirit or a drone. They come first, so that any others can amend the result."""

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.fields import Field
from affray.errors import Illegal, Malformed
from affray.names import listed, lookup
from affray.rules.sr6.characters.runner import Runner
from affray.rules.sr6.characters.sheet import HIGHEST, Attributes, Drone, Sheet, read_numbers
from affray.rules.sr6.creatures import spirits

_DRONE_FIGURES = Drone.__struct_fields__
_NEEDED = ("body", "pilot", "sensor")


def _materialize(c: Runner, sheet: Sheet) -> None:
    if sheet.drone:
        raise Illegal("a drone is no spirit.")
    c.sheet = sheet
    if sheet.spirit and sheet.force:
        c.sheet = spirits.spirit_sheet(sheet)
        c.weapons, c.two_weapons = spirits.spirit_attacks(c.sheet), False


def _put_spirit(c: Runner, raw: object) -> None:
    _materialize(c, replace(c.sheet, spirit=lookup(read.text(raw), spirits.spirit_names(), "kind of spirit")))


def _put_force(c: Runner, raw: object) -> None:
    if not c.sheet.spirit:
        raise Illegal('only a spirit has Force. Give its kind, as in spirit = "fire".')
    _materialize(c, replace(c.sheet, force=read.number(raw, 1, spirits.MOST_FORCE)))


def _put_powers(c: Runner, raw: object) -> None:
    c.sheet = replace(c.sheet, optional_powers=spirits.read_optional_powers(raw, c.sheet))
    c.weapons = spirits.spirit_attacks(c.sheet)


def _put_drone(c: Runner, raw: object) -> None:
    """Pilot stands for Reaction and Intuition, and Sensor for Agility (sr6-magic.md, "Drones")."""
    if c.sheet.spirit:
        raise Illegal("a spirit is no drone.")
    given = read_numbers(raw, dict.fromkeys(_DRONE_FIGURES, (0, HIGHEST)), "body 4, armor 6, pilot 3, sensor 3")
    if not c.sheet.drone and (missing := [name for name in _NEEDED if name not in given]):
        raise Malformed(f"give {listed(missing)} too.")
    drone = replace(c.sheet.drone, **given) if c.sheet.drone else Drone(**given)
    c.sheet = replace(
        c.sheet,
        drone=drone,
        attributes=Attributes(drone.body, drone.sensor, drone.pilot, drone.body, 0, drone.pilot, edge=0),
        initiative_dice=3,
        defense_rating=drone.armor + drone.maneuvering,
        one_monitor=True,
        caps=replace(c.sheet.caps, edge=0),
    )


def creature_fields() -> list[Field]:
    return [
        Field("spirit", "the kind, if they are one", _put_spirit, tuple(spirits.spirit_kinds())),
        Field("force", "a spirit's, from which all else follows", _put_force),
        Field("optional-powers", "a spirit's, one for each 3 Force, such as cold bolt", _put_powers),
        Field("drone", f"if they are one, its {listed(_DRONE_FIGURES)}", _put_drone),
    ]

"""What makes a robot, in any edition (traveller-gear.md, "Robots")."""

import re
from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from affray.engine import fields as read
from affray.errors import Malformed
from affray.names import one_of
from affray.rules.traveller.gear.armor import Armor, read_armor
from affray.rules.traveller.gear.body_chart import ZONES

ROBOT = "robot"
SERVICE, SECURITY = "service", "security"
PLATING = {SERVICE: ("Mesh",), SECURITY: ("Battle Dress", "Reflec")}
AVERAGE_UPP = (7,) * 6


def read_robot(raw: object) -> tuple[str, int]:
    """`security 200`, or `100` for a service model."""
    match = re.fullmatch(r"(?i)([a-z]*)[\s,]*(\d+) ?(?:l|lit(?:re|er)s)?[\s,]*([a-z]*)", read.text(raw))
    if not match:
        raise Malformed('give its volume in litres, as in "service 100" or "security 200".')
    return one_of(match[1] or match[3] or SERVICE, PLATING, "model"), read.number(match[2], 5, 1000)


def robot_hits(litres: int) -> tuple[int, int]:
    """It is disabled at a fifth of its volume and destroyed at half: the points for the one, and the rest."""
    return ceil(litres / 5), ceil(litres / 2) - ceil(litres / 5)


def plating_of(model: str, kinds: Sequence[Armor]) -> tuple[Armor, ...]:
    """It covers everything."""
    return tuple([replace(armor, covers=ZONES) for armor in read_armor(list(PLATING[model]), kinds)])

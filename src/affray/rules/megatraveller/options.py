"""The options, and as much of the rule set as the rules themselves read."""

import re
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction

from affray.engine.fight import Fight
from affray.engine.options import Option, enum_option, switch_option
from affray.errors import Malformed
from affray.rules.megatraveller.fighter import Carried, Fighter
from affray.rules.megatraveller.gear.tables import Gear
from affray.rules.traveller.called_shots import CALLED_SHOTS, GENERAL_ATTACK, PUNCHES_HIGH
from affray.rules.traveller.edition import Edition
from affray.rules.traveller.hazards.options import BUILT_IN_SIGHTS, HAZARD_OPTIONS
from affray.rules.traveller.morale import PARTY_MORALE


def read_multiplier(written: str) -> str:
    if not re.fullmatch(r"\d(\.\d{1,2}|/[1-9])?", written.strip()):
        raise Malformed("give a number from 0 to 9, such as 2, 1.5 or 1/2.")
    return str(Fraction(written))


class Offered(StrEnum):
    AT_ATTACKS = "attacks"
    AT_MOVES_TOO = "moves-too"
    NEVER = "off"


LOCATION_DAMAGE = switch_option("location-damage", "on", "A head hit does double, and an arm or leg hit half")
HEAD_DAMAGE: Option[str] = Option("head-damage", ("2",), "What a head hit's points are multiplied by", read_multiplier)
LIMB_DAMAGE: Option[str] = Option("limb-damage", ("1/2",), "The same for an arm or leg", read_multiplier)
INTERRUPTS = enum_option("interrupts", Offered, "When the chance to interrupt is offered")
DARKNESS = switch_option("darkness", "off", "Direct fire is one level harder", scene=True)


class MegaRules(Edition[Fighter]):
    declared_options = (
        CALLED_SHOTS,
        PUNCHES_HIGH,
        GENERAL_ATTACK,
        LOCATION_DAMAGE,
        HEAD_DAMAGE,
        LIMB_DAMAGE,
        INTERRUPTS,
        DARKNESS,
        PARTY_MORALE,
        *HAZARD_OPTIONS,
        BUILT_IN_SIGHTS,
    )
    gear: Gear

    def __init__(self, options: Mapping[str, object] | None = None, gear: Gear | None = None) -> None:
        super().__init__(options, gear)
        self.hands, self.cudgel = Carried("Hands", self.gear.weapon("Hands")), self.gear.weapon("Cudgel")


MegaFight = Fight[Fighter, MegaRules]

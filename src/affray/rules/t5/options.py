"""The options (t5.md, "Options")."""

from collections.abc import Mapping

from affray.engine.fight import Fight
from affray.engine.options import Option, number_option, switch_option
from affray.rules.t5.fighter import Fighter
from affray.rules.t5.gear.tables import Gear
from affray.rules.traveller.edition import Edition
from affray.rules.traveller.hazards.options import HAZARD_OPTIONS

SINGLE, CUMULATIVE = "single", "cumulative"
AMMO_DICE = switch_option("ammo-dice", "on", "Doubles on a task's first two dice empty magazines")
GRUNT_WOUNDS: Option[str] = Option(
    "grunt-wounds", (SINGLE, CUMULATIVE), "A grunt drops at 10 points from one hit, or from all together"
)
ARMOR_BREAKS = switch_option("armor-breaks", "off", "Armor that is penetrated protects no more")
SIDE_EFFECTS = switch_option(
    "side-effects", "on", "Bang, Flash, Tranq and the like are thrown, not left to the referee"
)
SUPPRESSION_ARC = number_option("suppression-arc", 45, "Its width in degrees", 1, 360)


class T5Rules(Edition[Fighter]):
    """As much of the rule set as the rules themselves read."""

    declared_options = (AMMO_DICE, GRUNT_WOUNDS, ARMOR_BREAKS, SUPPRESSION_ARC, SIDE_EFFECTS, *HAZARD_OPTIONS)
    gear: Gear

    def __init__(self, options: Mapping[str, object] | None = None, gear: Gear | None = None) -> None:
        super().__init__(options, gear)
        self.ammo_dice = self.option(AMMO_DICE)
        self.armor_breaks = self.option(ARMOR_BREAKS)
        self.grunt_wounds = self.option(GRUNT_WOUNDS)
        self.arc = self.option(SUPPRESSION_ARC)


T5Fight = Fight[Fighter, T5Rules]

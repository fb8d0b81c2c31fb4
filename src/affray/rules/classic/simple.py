"""Supplement Four's Simple CT Combat."""

from collections.abc import Mapping
from typing import ClassVar

from affray.dice.notation import Roll
from affray.engine.modifiers import Modifiers, net
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.classic.classic import SHARED_OPTIONS, Classic, working
from affray.rules.classic.hits import DiceHit, Hit, LumpHit
from affray.rules.classic.shots import Trigger
from affray.rules.classic.volley import Strike
from affray.rules.traveller.body_chart import HEAD, TORSO
from affray.rules.traveller.called_shots import aiming_options

HOUSE_OPTIONS = (*SHARED_OPTIONS, *aiming_options(("off", "shift", "straight"), ("off", "on")))
AIMING = ("aiming", 2)
_HURRIED = {("panic", "auto"): -2, ("panic", "single"): -3, ("rapid", "auto"): -4, ("rapid", "single"): -6}


class Simple(Classic):
    name = "ct-simple"
    summary = "Supplement Four's Simple CT Combat: armor cuts damage, and gunshots fall on a random stat"
    declared_options = HOUSE_OPTIONS
    damage_words: ClassVar[Mapping[str, str]] = {
        "bruise": "placed by the victim like a blow, not in a lump like a gunshot",
        "direct": "armor does not count",
    }
    full_bursts = False

    def speed_dm(self, speed: int) -> tuple[str, int]:
        return "target's speed", -speed

    def firing_dm(self, trigger: Trigger) -> tuple[str, int]:
        if trigger.action == "aimed":
            return AIMING
        return f"{trigger.action} fire", _HURRIED.get((trigger.action, trigger.profile.mode), 0)

    def wound_dice(self, dice: int, zone: str) -> int:
        return max(1, dice + {HEAD: 1, TORSO: 0}.get(zone, -1))

    def hit_on_person(self, by: str, strike: Strike, zone: str, adjustment: Modifiers, table: Table) -> Hit:
        dice = self.wound_dice(strike.shot.dice, zone)
        change = dice - strike.shot.dice
        worked = working(table, adjustment, f"{'head' if change > 0 else 'limb'} {change:+}D" if change else "")
        if strike.shot.profile.mode:
            return LumpHit(strike.target, by, dice, net(adjustment), strike.label, worked)
        return DiceHit(strike.target, by, dice, net(adjustment), strike.label, worked, 0, True)

    def outside_hit(self, who: str, amount: Roll, words: tuple[str, ...], label: Words, working: Words) -> Hit:
        if "bruise" in words:
            return DiceHit(who, "", amount.count, amount.plus, label, working, 0, True)
        return LumpHit(who, "", amount.count, amount.plus, label, working)

"""Supplement Four's Simple CT Combat, where it differs from the other two sets."""

from collections.abc import Mapping
from typing import ClassVar

from affray.dice.notation import Roll
from affray.engine.modifiers import net
from affray.engine.options import Option, number_option
from affray.engine.table import Table
from affray.engine.words import Words
from affray.rules.classic.classic import Classic
from affray.rules.classic.defense.placed_dice import DieByDieDamage
from affray.rules.classic.hit import DamageDice, LumpDamage, working
from affray.rules.classic.options import HOUSE_OPTIONS, PANIC_DM, RAPID_DM
from affray.rules.classic.shot import Defender, Hit
from affray.rules.traveller.gear.body_chart import HEAD, TORSO

PANIC_SINGLE_DM = number_option(PANIC_DM.name, -3, "The DM for panic fire with single shots")
PANIC_AUTO_DM = number_option("panic-auto-dm", -2, "The DM for panic fire with bursts")
RAPID_SINGLE_DM = number_option(RAPID_DM.name, -6, "The DM for rapid fire with single shots")
RAPID_AUTO_DM = number_option("rapid-auto-dm", -4, "The DM for rapid fire with bursts")
HEAD_DICE = number_option("head-dice", 1, "Wound dice added by a head hit", -6, 6)
LIMB_DICE = number_option("limb-dice", -1, "Wound dice added by an arm or leg hit; one is always thrown", -6, 6)


class Simple(Classic):
    name = "ct-simple"
    summary = "Supplement Four's Simple CT Combat: armor cuts damage, and gunshots fall on a random stat"
    declared_options = (
        *HOUSE_OPTIONS,
        PANIC_SINGLE_DM,
        PANIC_AUTO_DM,
        RAPID_SINGLE_DM,
        RAPID_AUTO_DM,
        HEAD_DICE,
        LIMB_DICE,
    )
    damage_words: ClassVar[Mapping[str, str]] = {
        "bruise": "placed by the victim like a blow, not in a lump like a gunshot",
        "direct": "armor does not count",
    }
    full_bursts = False
    firing_dms: ClassVar[Mapping[str, Mapping[str, Option[int]]]] = {
        "panic": {"single": PANIC_SINGLE_DM, "auto": PANIC_AUTO_DM},
        "rapid": {"single": RAPID_SINGLE_DM, "auto": RAPID_AUTO_DM},
    }

    def speed_dm(self, defender: Defender) -> tuple[str, int]:
        """Gunfire subtracts the target's speed (ct-simple.md, "Actions")."""
        return "target's speed", -defender.speed

    def wound_dice(self, hit: Hit) -> int:
        """+1D for the head, and -1D for a limb (ct-simple.md, "Damage")."""
        if hit.zone == TORSO:
            return hit.shot.dice
        # Ruling: never fewer than 1D.
        return max(1, hit.shot.dice + self.option(HEAD_DICE if hit.zone == HEAD else LIMB_DICE))

    def damage_to_person(self, hit: Hit, table: Table) -> DamageDice:
        """A gunshot comes off one random stat, and the defender places a blow's dice (ct-simple.md, "Damage")."""
        dice, change = self.dice_thrown(hit), self.wound_dice(hit) - hit.shot.dice
        worked = working(table, hit, f"{'head' if hit.zone == HEAD else 'limb'} {change:+}D" if change else "")
        if hit.shot.profile.mode:
            return LumpDamage(dice, net(hit.dms), worked)
        # Ruling: a blow's excess goes to another stat that the defender chooses.
        return DieByDieDamage(dice, net(hit.dms), worked, random=0, carries=True)

    def outside_damage(self, amount: Roll, words: tuple[str, ...], working: Words) -> DamageDice:
        # Ruling: it is like a gunshot, or with `bruise` like a blow.
        if "bruise" in words:
            return DieByDieDamage(amount.count, amount.plus, working, random=0, carries=True)
        return LumpDamage(amount.count, amount.plus, working)

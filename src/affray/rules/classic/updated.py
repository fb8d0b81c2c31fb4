"""Supplement Four's Updated Classic Traveller Combat Sequence."""

from collections.abc import Mapping
from math import ceil
from typing import ClassVar

from msgspec.structs import replace

from affray.dice.notation import Roll
from affray.engine.conditions import DEAD, HURT, OUT, SERIOUS, STUNNED, UNHURT
from affray.engine.fight import Stage, Stages
from affray.engine.harm import change_body
from affray.engine.modifiers import net
from affray.engine.options import number_option
from affray.engine.table import Table
from affray.engine.words import Words
from affray.names import counted
from affray.rules.classic.classic import Classic
from affray.rules.classic.defense.placed_dice import DieByDieDamage
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.fighter import Fighter, unstunned
from affray.rules.classic.hit import DamageDice, LumpDamage, working
from affray.rules.classic.options import HOUSE_OPTIONS, PANIC_DM, RAPID_DM
from affray.rules.classic.rounds import ROUNDS_A_MINUTE
from affray.rules.classic.shot import TO_HIT, Defender, Hit
from affray.rules.traveller.gear.body_chart import ARMS, HEAD, LEGS
from affray.rules.traveller.hazards.vacuum import is_losing_air
from affray.rules.traveller.healing import mend
from affray.rules.traveller.recovery import DAY, asleep, rounds_asleep

RANDOM_DICE_STEP = number_option("random-dice-step", 2, "Points over 8 that turn one die random", 1, 20)
HEAD_DICE = number_option("head-random-dice", 1, "Random dice added by a head hit", -6, 6)
ARM_DICE = number_option("arm-random-dice", -1, "The same for an arm", -6, 6)
LEG_DICE = number_option("leg-random-dice", 0, "The same for a leg", -6, 6)


class Updated(Classic):
    name = "ct-updated"
    summary = "Supplement Four's Updated sequence: good hits turn dice random, and the defender places the rest"
    declared_options = (*HOUSE_OPTIONS, PANIC_DM, RAPID_DM, RANDOM_DICE_STEP, HEAD_DICE, ARM_DICE, LEG_DICE)
    damage_words: ClassVar[Mapping[str, str]] = {
        "lethal": "every die is random, not bruise",
        "carries": "damage carries over, as on doubles",
        "direct": "armor does not count",
    }
    panic_can_stop_short = True
    share_to_drop = 0.7

    def speed_dm(self, defender: Defender) -> tuple[str, int]:
        """A moving target is assumed (ct-updated.md, "Gunfire")."""
        return "stationary target", 2 if defender.stationary else 0

    def random_dice(self, attack_total: int, zone: str, dice: int) -> int:
        """One for every 2 points over 8, and one fewer for an arm (ct-updated.md, "Damage")."""
        random = (attack_total - TO_HIT) // self.option(RANDOM_DICE_STEP)
        if zone == HEAD:  # Ruling: one more.
            random += self.option(HEAD_DICE)
        elif zone in ARMS:
            random += self.option(ARM_DICE)
        elif zone in LEGS:
            random += self.option(LEG_DICE)
        return max(0, min(random, dice))

    def damage_to_person(self, hit: Hit, table: Table) -> DamageDice:
        """The other dice are bruises, and on doubles everything carries over (ct-updated.md, "Damage")."""
        dice = self.dice_thrown(hit)
        random = self.random_dice(hit.total, hit.zone, dice)
        notes = f"{random} random" if random else "", "doubles carry over" if hit.doubles else ""
        return DieByDieDamage(dice, net(hit.dms), working(table, hit, *notes), random, hit.doubles)

    def outside_damage(self, amount: Roll, words: tuple[str, ...], working: Words) -> DamageDice:
        # Ruling: its dice are bruises unless `lethal`, and a lethal plain number falls on one random stat.
        if "lethal" in words and not amount.count:
            return LumpDamage(0, amount.plus, working)
        random = amount.count if "lethal" in words else 0
        return DieByDieDamage(amount.count, amount.plus, working, random, "carries" in words)

    def upkeep(self, fight: ClassicFight) -> Stages:
        # Ruling: healing comes at the start of each round after the first.
        return (HEAL_MINOR_WOUNDS, *super().upkeep(fight)) if fight.round > 1 else super().upkeep(fight)

    def come_round(self, c: Fighter, table: Table) -> None:
        # Ruling: they wake with the emptied stats at 1, and no other healing.
        c.unconscious = None
        table.say("{@} comes round.", c.id)
        body = replace(c.body, stats=tuple(max(1, stat) for stat in c.body.stats))
        if body.condition == OUT:
            body = (
                replace(body, condition=HURT, failed_stun_check=True)
                if body.wounded_stats
                else body.with_condition(UNHURT)
            )
        change_body(c, body, table)

    def rest(self, fight: ClassicFight, patient: Fighter, minutes: int, medic: int) -> Stages:
        return (
            super().rest(fight, patient, minutes, medic)
            if patient.animal
            else (Convalesce(patient.id, minutes, medic),)
        )

    def outlook(self, fight: ClassicFight, c: Fighter) -> str:
        if c.animal or c.body.condition in (UNHURT, DEAD):
            return ""
        points = sum(c.body.full) - sum(c.body.stats)
        if c.body.condition == SERIOUS:
            days = points - c.body.stats.count(0)  # waking gives those stats a point each
            return f"needs Medical-1 care, for {counted(days, 'day')}"
        wakes = ceil((c.unconscious or 0) / ROUNDS_A_MINUTE)
        fit = max(wakes, points if _heals_slowly(c) else ceil(points / ROUNDS_A_MINUTE))
        return f"wakes in {wakes} min; fit in {fit} min" if wakes else f"fit in {fit} min"


def _heals_slowly(c: Fighter) -> bool:
    return bool(c.body.failed_stun_check or c.body.condition == OUT)


def _heal(fight: ClassicFight, points: list[tuple[str, int]], table: Table) -> None:
    mend(fight, points, table)
    for who, _ in points:
        c = fight[who]
        if c.body.failed_stun_check and not c.body.wounded_stats:
            c.body, c.mending = replace(c.body, failed_stun_check=False), 0


class HealMinorWounds(Stage, frozen=True):
    """Minor wounds heal a point a round, or a point a minute after a failed Stun Check (ct-updated.md, "Healing")."""

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        hurt = [
            c
            for c in fight.people.values()
            if c.body.condition in (HURT, STUNNED, OUT) and c.present and not c.animal and c.body.stats != c.body.full
        ]
        if fight.effects or any(c.effects for c in hurt):  # Ruling: nobody heals while they are losing air.
            hurt = [c for c in hurt if not is_losing_air(fight, c)]
        for c in filter(_heals_slowly, hurt):
            c.mending = (c.mending + 1) % ROUNDS_A_MINUTE
        _heal(fight, [(c.id, 1) for c in hurt if not _heals_slowly(c) or not c.mending], table)
        return ()


class Convalesce(Stage, frozen=True):
    """Rest after the fight. Serious wounds heal a point a day under Medical-1 care (ct-updated.md, "Healing")."""

    minutes: int
    medic: int

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        c = fight[self.who]
        serious = c.body.condition == SERIOUS
        sleep = rounds_asleep(c, ROUNDS_A_MINUTE) - self.minutes * ROUNDS_A_MINUTE
        if serious and asleep(c.body) and sleep <= 0:
            # Waking comes hours before the first day's point, however the time is split up.
            fight.rules.come_round(c, table)
            return (self,)
        if serious:
            points, rested = divmod(c.rested + (self.minutes if self.medic >= 1 else 0), DAY)
        else:
            points, rested = self.minutes * (1 if _heals_slowly(c) else ROUNDS_A_MINUTE), c.rested
        _heal(fight, [(self.who, points)], table)
        c.rested = rested
        if c.body.condition == STUNNED:
            change_body(c, unstunned(c.body), table)
        elif asleep(c.body):
            c.unconscious = sleep
            if c.unconscious <= 0:
                fight.rules.come_round(c, table)
        return ()


HEAL_MINOR_WOUNDS = HealMinorWounds("")

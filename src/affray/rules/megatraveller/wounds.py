"""The referee's damage and healing, and turning hits into lasting wounds."""

from collections.abc import Iterator
from functools import cached_property

from affray.dice.notation import Roll
from affray.dice.readings import Faces, pool
from affray.engine.attacks.steps import Harm
from affray.engine.attacks.volley import volley
from affray.engine.conditions import DEAD
from affray.engine.fight import Stage, Stages
from affray.engine.harm import change_body
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.errors import Illegal, Malformed
from affray.names import counted
from affray.rules.megatraveller.hits import Wound
from affray.rules.megatraveller.options import MegaFight
from affray.rules.traveller.healing import StatsChoice, amount_thrown, stats_after
from affray.rules.traveller.upp import PHYSICAL, Stats, in_numbers, spell
from affray.rules.traveller.wounds import carry_right


class OutsideDamage(Stage, frozen=True):
    amount: Roll
    halved: bool

    def run(self, fight: MegaFight, table: Table) -> Stages:
        points = amount_thrown(self.amount, "damage", self.who, table)
        return (volley(Harm(self.who, (Wound(points // 2 if self.halved else points),))),)


class HealHits(Stage, frozen=True):
    """Give back points of hits."""

    amount: Roll

    def run(self, fight: MegaFight, table: Table) -> Stages:
        patient = fight[self.who]
        points = amount_thrown(self.amount, "healing", self.who, table)
        change_body(patient, patient.body.with_taken(patient.body.taken - points), table)
        return ()


class LastingWounds(Stage, frozen=True):
    """After the fight, each point taken becomes 1D off the stats (megatraveller.md, "Lasting wounds")."""

    def run(self, fight: MegaFight, table: Table) -> Stages:
        c = fight[self.who]
        body = c.body
        if not body.taken or body.condition == DEAD:  # Ruling: only survivors throw.
            return ()
        why = ("the lasting wounds from {}", counted(body.taken, "point"))
        dice = table.throw(Throw(self.who, pool(("", body.taken)), "lasting wounds", why))
        change_body(c, body.cleared(table.choose(Placing(self.who, body.stats, dice))), table)
        c.unconscious, c.rested, c.rested_at = None, 0, ()
        return ()


class Placing(StatsChoice):
    """Which stat each of the dice comes off (megatraveller.md, "Lasting wounds")."""

    kind = "defense"
    hint = "the stats afterwards, such as 468"

    def __init__(self, who: str, stats: Stats, dice: Faces) -> None:
        self.who, self.stats, self.dice = who, stats, dice

    def prompt(self) -> Words:
        return ("{@} ({}) puts each of [{}] on a stat", self.who, spell(self.stats), " ".join(map(str, self.dice)))

    @cached_property
    def ways(self) -> dict[Stats, tuple[int, ...]]:
        """Each line of stats that all the dice can leave, with the stat for each die."""
        ways: dict[Stats, tuple[int, ...]] = {self.stats: ()}
        for die in self.dice:  # Ruling: each goes whole on a stat, with any excess on the next.
            ways = {
                carry_right(stats, stat, die): (*chosen, stat)
                for stats, chosen in ways.items()
                for stat in PHYSICAL
                if stats[stat]
            }
        return ways

    @cached_property
    def _results(self) -> list[Stats]:
        if not any(map(any, self.ways)):  # Ruling: a survivor keeps 1 in one stat.
            return [tuple(1 if other == stat else 0 for other in PHYSICAL) for stat in PHYSICAL if self.stats[stat]]
        return sorted(self.ways)

    def options(self) -> Iterator[Stats]:
        return iter(self._results)

    def default(self) -> Stats:
        # Ruling: by default, as few stats as possible reach zero.
        return max(self._results, key=lambda stats: (-stats.count(0), sorted(stats), stats[::-1]))

    def read(self, text: str) -> Stats:
        after = stats_after(text)
        if after is None:
            raise Malformed(f"Type {self.hint}.")
        if after not in self._results:
            raise Illegal(f"Those dice cannot make {spell(self.stats)} into {spell(after)}.")
        return after

    def describe(self, option: Stats) -> str:
        return f"leaving {in_numbers(option)}"

"""Hits: what a character can take in a fight, and what is left of it."""

from functools import cache, cached_property
from typing import Self

from msgspec.structs import replace

from affray.engine.attacks.steps import BodyStep, Harm, Steps
from affray.engine.combatant import Gauge
from affray.engine.conditions import DEAD, DOWN, HURT, OUT, SERIOUS, UNHURT, worst
from affray.engine.table import Table
from affray.rules.traveller.upp import Stats, spell
from affray.rules.traveller.wounds import PhysicalStats

# Points to knock out, and more to kill, for STR + DEX + END of 3, 6, 9 and so on to 45.
_TO_DROP = (1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6)
_TO_KILL = (1, 1, 2, 3, 3, 4, 5, 5, 6, 7, 7, 8, 9, 9, 10)


@cache
def hits_for(stat_sum: int) -> tuple[int, int]:
    """The points that knock someone out, and the further points that kill (megatraveller.md, "Hits and wounds")."""
    column = max(1, min(stat_sum // 3, len(_TO_DROP))) - 1
    return _TO_DROP[column], _TO_KILL[column]


class Hits(PhysicalStats, frozen=True, cache_hash=True, dict=True):
    """The stats hold older wounds. This fight's are points `taken`, until they are thrown off the stats."""

    taken: int = 0
    sedated: int = 0  # points of tranq, which count only toward being out

    @property
    def limits(self) -> tuple[int, int]:
        return hits_for(sum(self.stats))  # Ruling: hits go by the stats as they are.

    @cached_property
    def to_drop(self) -> int:
        return max(0, self.limits[0] - self.taken - self.sedated)

    @property
    def written(self) -> tuple[int, int]:
        """The points that are left before they are out, and then before they die."""
        hits, more = self.limits
        return self.to_drop, min(more, hits + more - self.taken)

    def __str__(self) -> str:
        left = "{}/{}".format(*self.written)
        return left if self.stats == self.full else f"{left} ({spell(self.stats)})"

    def gauges(self) -> tuple[Gauge, ...]:
        whole = sum(self.limits)
        return (
            Gauge("hits", whole - self.taken, whole, field="taken", written=self.written),
            *PhysicalStats.gauges(self),
        )

    @property
    def health(self) -> int:
        return sum(self.limits) - self.taken

    def after(self, points: int) -> Self:
        """So many more points taken (megatraveller.md, "Hits and wounds")."""
        if not points:
            return self
        hits, more = self.limits
        taken = min(self.taken + points, hits + more)
        condition = DEAD if taken == hits + more else OUT if taken + self.sedated >= hits else HURT
        return replace(self, taken=taken, condition=worst(self.condition, condition))

    def rescaled(self, full: Stats) -> Self:
        """Ruling: fewer hits put nobody out, and kill nobody."""
        body = PhysicalStats.rescaled(self, full)
        hits, more = body.limits
        most = hits + more if self.condition == DEAD else hits + more - 1 if self.condition in DOWN else hits - 1
        return replace(body, taken=min(self.taken, most))

    def between_fights(self) -> Self:
        return replace(PhysicalStats.between_fights(self), sedated=0)

    def with_taken(self, taken: int) -> Self:
        """So many points, as if there had never been more."""
        return self.cleared(self.stats).after(max(0, taken))

    def cleared(self, stats: Stats) -> Self:
        """These stats and no points. A serious wound stays serious."""
        body = self.set_to(stats)
        return replace(body, condition=SERIOUS) if self.condition == SERIOUS else body

    def with_condition(self, condition: str) -> Self:
        if condition in DOWN:
            whole = sum(self.limits)
            taken = whole if condition == DEAD else min(self.taken, whole - 1)
            return replace(self, taken=taken, condition=condition)
        body = PhysicalStats.with_condition(self, condition)
        return body if condition == UNHURT else body.after(min(self.taken, body.limits[0] - 1))


class Wound(BodyStep[Hits], frozen=True):
    amount: int
    place: str = ""
    working: str = ""
    pulled: bool = False  # so it stops once they are out

    def points(self, body: Hits, rules: object) -> dict[int, float]:
        return {self.amount: 1.0}

    def take(self, body: Hits, harm: Harm, rules: object, table: Table) -> tuple[Hits, Steps]:
        if self.place:
            hit = ("{@} is hit in the {}", harm.who, self.place)
            table.say("{}: {}.", hit, self.working, secret=harm.who, public=("{}.", hit))
        return body.after(min(self.amount, body.to_drop) if self.pulled else self.amount), ()

"""A robot's hits, which are Classic's (traveller-gear.md, "Robots")."""

from typing import Self

from msgspec.structs import replace

from affray.engine.combatant import Gauge
from affray.engine.conditions import DEAD, HURT, OUT, UNHURT, worst
from affray.rules.t5.fighter import T5Body
from affray.rules.traveller.upp import Stats


class RobotBody(T5Body, frozen=True, cache_hash=True):
    """Points add up in `taken`, and its stats are only for tasks."""

    rating: tuple[int, int] = (1, 1)  # to disable it, and more to destroy it

    @property
    def written(self) -> tuple[int, int]:
        hits, more = self.rating
        return max(0, hits - self.taken), min(more, hits + more - self.taken)

    def __str__(self) -> str:
        return "{}/{}".format(*self.written)

    def gauges(self) -> tuple[Gauge, ...]:
        return (Gauge("hits", self.health, sum(self.rating), written=self.written),)

    @property
    def health(self) -> int:
        return sum(self.rating) - self.taken

    def set_to(self, stats: Stats) -> Self:
        return replace(T5Body.set_to(self, stats), rating=self.rating)

    def after(self, points: int) -> Self:
        """Damaged, or repaired by a negative number."""
        taken = max(0, min(self.taken + points, sum(self.rating)))
        condition = DEAD if taken == sum(self.rating) else OUT if taken >= self.rating[0] else HURT if taken else UNHURT
        return replace(self, taken=taken, condition=worst(self.condition, condition) if points > 0 else condition)

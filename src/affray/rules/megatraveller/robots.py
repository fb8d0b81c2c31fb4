"""A robot's hits (traveller-gear.md, "Robots")."""

from typing import Self

from msgspec.structs import replace

from affray.engine.combatant import Gauge
from affray.rules.megatraveller.hits import Hits
from affray.rules.traveller.upp import Stats


class RobotHits(Hits, frozen=True, cache_hash=True, dict=True):
    """They go by its volume, and its stats are only for tasks."""

    rating: tuple[int, int] = (1, 1)

    @property
    def limits(self) -> tuple[int, int]:
        return self.rating

    def gauges(self) -> tuple[Gauge, ...]:
        return Hits.gauges(self)[:1]

    def set_to(self, stats: Stats) -> Self:
        return replace(Hits.set_to(self, stats), rating=self.rating)

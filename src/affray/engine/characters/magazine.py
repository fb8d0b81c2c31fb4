"""Ammunition counted round by round."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from affray.engine.combatant import Gauge
from affray.errors import Illegal
from affray.values import Value


class Magazine(Value, frozen=True):
    size: int
    loaded: int
    spare: int | None = None  # rounds; None is as many as wanted

    def spend(self, rounds: int) -> "Magazine":
        # The referee may have emptied it since the attack was declared.
        return Magazine(self.size, max(0, self.loaded - rounds), self.spare)

    def refilled(self) -> "Magazine":
        if self.spare is None:
            return Magazine(self.size, self.size)
        taken = min(self.spare, self.size - self.loaded)
        return Magazine(self.size, self.loaded + taken, self.spare - taken)

    @property
    def can_refill(self) -> bool:
        return self.loaded < self.size and self.spare != 0

    def holding(self, loaded: int) -> "Magazine":
        if loaded > self.size:
            raise Illegal(f"the magazine holds {self.size} shots, not {loaded}.")
        return replace(self, loaded=loaded)

    def __str__(self) -> str:
        return f"{self.loaded}/{self.size}" + ("" if self.spare is None else f" +{self.spare}")


def resized(magazine: Magazine | None, size: int) -> Magazine | None:
    """For a weapon that now holds so many, or with 0 counts none. A full one stays full."""
    if not size or not magazine:
        return Magazine(size, size) if size else None
    return Magazine(size, size if magazine.loaded == magazine.size else min(size, magazine.loaded), magazine.spare)


def fully_loaded(weapons: Iterable[Any]) -> tuple[Any, ...]:
    """For weapons that have a `name`, and a `magazine` or None."""
    return tuple(replace(w, magazine=w.magazine and w.magazine.holding(w.magazine.size)) for w in weapons)


def topped_up(weapons: Iterable[Any]) -> tuple[Any, ...]:
    """Each refilled from its spare rounds."""
    return tuple(replace(w, magazine=w.magazine and w.magazine.refilled()) for w in weapons)


def magazine_gauges(weapons: Iterable[Any]) -> tuple[Gauge, ...]:
    return tuple(Gauge(w.name, w.magazine.loaded, w.magazine.size, ammo=True) for w in weapons if w.magazine)

"""Condition monitors, and the changes that fill and clear their boxes."""

from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from affray.engine.attacks.changes import Change
from affray.engine.combatant import Body, Gauge
from affray.engine.conditions import DEAD, HURT, OUT, SERIOUS, UNHURT
from affray.engine.modifiers import Modifiers, modifiers
from affray.errors import Illegal
from affray.rules.sr6.gear.tables import DamageValue

FIRST_AID = "aid"


class Monitors(Body, frozen=True, cache_hash=True, dict=True):
    """Boxes filled. They are not capped, so the boxes that an attack dealt can be read from them."""

    physical: int = 0
    stun: int = 0
    physical_size: int = 0
    stun_size: int = 0  # none for a grunt or spirit, whose one monitor takes both kinds
    overflow: int = 0  # this far past the Physical monitor is death
    treated: tuple[tuple[str, int], ...] = ()  # the boxes that each method of healing can do no more for
    drain: tuple[int, int] = (0, 0)  # of the Physical and the Stun boxes, those that no method heals
    tolerance: int = 0  # taken off the penalty

    units = ("box", "boxes")

    @cached_property
    def boxes(self) -> int:
        return self.physical + self.stun

    @cached_property
    def penalty(self) -> int:
        """A die for every 3 boxes on one monitor (sr6.md, "Damage")."""
        if not self.stun_size:
            return max(0, min(self.physical + self.stun, self.physical_size) // 3 - self.tolerance)
        return max(0, min(self.physical, self.physical_size) // 3 + self.stun // 3 - self.tolerance)

    def lost_since(self, before: "Monitors") -> int:
        return self.boxes - before.boxes

    def fact(self, name: str) -> int | str:
        boxes = {"wounded_stats": self.boxes, "physical": self.physical, "stun": self.stun}
        return boxes[name] if name in boxes else Body.fact(self, name)

    def filled(self, physical: int, stun: int, lethal: bool = False) -> "Monitors":
        """With that many boxes. If `lethal`, a grunt's full monitor is death (sr6.md, "Damage")."""
        size = self.physical_size
        condition = HURT if physical or stun else UNHURT
        if not self.stun_size:
            if physical + stun >= size:
                condition = DEAD if lethal else OUT
        else:
            physical, stun = physical + max(0, stun - self.stun_size), min(stun, self.stun_size)
            if physical > size:
                condition = DEAD if physical >= size + self.overflow else SERIOUS
            elif physical == size or stun == self.stun_size:
                condition = OUT
        treated, drain = self.treated, (min(self.drain[0], physical), min(self.drain[1], stun))
        if treated:
            treated = tuple(
                [(way, min(boxes, physical + stun - sum(drain))) for way, boxes in treated if physical + stun]
            )
        return replace(self, physical=physical, stun=stun, condition=condition, treated=treated, drain=drain)

    def untreated(self, method: str) -> int:
        """Each method works once on a set of wounds (sr6-beyond-guns.md, "Healing")."""
        return max(0, self.boxes - sum(self.drain) - dict(self.treated).get(method, 0))

    def treated_by(self, method: str) -> "Monitors":
        treated = dict(self.treated) | {method: self.boxes - sum(self.drain)}
        return replace(self, treated=tuple(sorted(treated.items()))) if self.boxes else self

    def between_fights(self) -> "Monitors":
        """The minute for first aid is past."""
        return self.treated_by(FIRST_AID)

    def with_condition(self, condition: str) -> "Monitors":
        size, grunt = self.physical_size, not self.stun_size
        physical = min(self.physical, size - 1)
        stun = min(self.stun, size - 1 - physical if grunt else self.stun_size - 1)
        if condition == UNHURT:
            return self.filled(0, 0)
        if condition == HURT:
            return self.filled(physical, stun if physical or stun else 1)
        if condition == OUT:
            return self.filled(physical, self.stun_size or size - physical)
        if condition == DEAD:
            return self.filled(size - stun if grunt else size + self.overflow, stun, lethal=True)
        if condition == SERIOUS and not grunt:
            return self.filled(size + 1, stun)
        raise Illegal(
            f"{'a grunt or spirit is' if grunt else 'in this game they are'} never {condition}. Use hurt, out or dead."
        )

    def gauges(self) -> tuple[Gauge, ...]:
        if not self.stun_size:
            return (_monitor("Boxes", self.boxes, self.physical_size, "boxes"),)
        return (
            _monitor("Physical", self.physical, self.physical_size, "physical"),
            _monitor("Stun", self.stun, self.stun_size, "stun"),
        )

    def __str__(self) -> str:
        if not self.stun_size:
            return f"{self.boxes}/{self.physical_size}"
        return f"P{self.physical}/{self.physical_size} S{self.stun}/{self.stun_size}"


def _monitor(name: str, boxes: int, size: int, field: str) -> Gauge:
    return Gauge(f"{name} left", max(0, size - boxes), size, short=name, field=field, written=(boxes, size), fills=True)


@lru_cache(maxsize=1 << 14)
def ailments(body: Monitors) -> Modifiers:
    """Dice off every pool but soak (sr6.md, "Damage")."""
    return modifiers(("wounds", -body.penalty))


@lru_cache(maxsize=1 << 14)
def wounded(body: Monitors, damage: DamageValue) -> Monitors:
    if damage.stun:
        return body.filled(body.physical, body.stun + damage.boxes, body.condition == DEAD)
    return body.filled(body.physical + damage.boxes, body.stun, lethal=True)


class Wound(Change, frozen=True):
    """At least one box that got through the soak."""

    damage: DamageValue

    def points(self, body: Monitors, rules: Any) -> dict[int, float]:
        return {self.damage.boxes: 1.0}

    def apply(self, body: Monitors) -> Monitors:
        return wounded(body, self.damage)


class Drained(Wound, frozen=True):
    def apply(self, body: Monitors) -> Monitors:
        after = wounded(body, self.damage)
        physical, stun = body.drain
        return replace(after, drain=(physical + after.physical - body.physical, stun + after.stun - body.stun))


class Mend(Change, frozen=True):
    boxes: int
    only: str = ""  # "physical" or "stun"; otherwise Physical first

    def apply(self, body: Monitors) -> Monitors:
        physical = 0 if self.only == "stun" else min(self.boxes, body.physical)
        stun = 0 if self.only == "physical" else min(self.boxes - physical, body.stun)
        return body.filled(body.physical - physical, body.stun - stun)

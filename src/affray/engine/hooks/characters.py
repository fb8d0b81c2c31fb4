"""A game's gear, and how its characters are made."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic

from affray.engine.characters.stock import stock_of
from affray.engine.combatant import C
from affray.engine.fields import Field
from affray.engine.own_gear import GearKind
from affray.engine.tactics import TACTICS, Tactic
from affray.errors import Illegal
from affray.values import Shared


class CharacterHooks(Generic[C]):
    name: ClassVar[str]
    combatant: type[C]
    gear: Any  # of the kind that `bundled_gear` returns
    covers: ClassVar[Mapping[str, int]]  # "cover" is what `cover = true` means
    usual_band: ClassVar[int] = 1  # which of `distances` the sides start at, unless a range is given
    tactics: Mapping[str, Tactic] = TACTICS

    def bundled_gear(self) -> Shared:
        raise NotImplementedError

    def gear_kinds(self) -> Sequence[GearKind]:
        """What a table can add or change: any of "weapon", "armor", "body-chart", "grenade" and "ammo"."""
        return ()

    def stock(self) -> list[dict[str, Any]]:
        """Ready-made NPCs, as a scenario's entries."""
        return stock_of(type(self))

    def declare_fields(self) -> Sequence[Field]:
        raise NotImplementedError

    @cached_property
    def fields(self) -> Sequence[Field]:
        return self.declare_fields()

    def complete(self, c: C) -> None:
        """Check a combatant whose fields were just filled or edited, and derive what follows from them."""
        raise NotImplementedError

    def outfit(self, newcomer: C, model: C) -> None:
        """Give a blank combatant the sheet and gear of another, unwounded and fully loaded."""
        raise Illegal(f"{self.name} has no way to copy a combatant.")

    def train(self, c: C, level: Callable[[int], int]) -> None:
        """Change their skill with each weapon that they carry, from what it is now."""
        raise Illegal(f"{self.name} has no skill to change.")

    def weapon_names(self, c: C) -> dict[str, str]:
        """Every name that a carried weapon goes by, with its proper one."""
        raise NotImplementedError

    def weapon_line(self, c: C, name: str) -> Mapping[str, str]:
        """For paper: that weapon of theirs, by heading. If this is empty, the line in `catalogs` serves."""
        return {}

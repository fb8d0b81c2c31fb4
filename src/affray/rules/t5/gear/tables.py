"""Weapons, armor and range bands, and the tables of them."""

import tomllib
from bisect import bisect_left
from functools import cache, cached_property
from importlib.resources import files

from msgspec import convert

from affray.engine.ruleset import Catalog
from affray.errors import Illegal
from affray.rules.traveller.gear.harms import BEAM, BLADE, BLAST, BLUNT, SHOT
from affray.values import Shared, Value

WOUNDING = ("Bullet", "Blast", "Blow", "Burn", "Frag", "Pen", "Slash")
SLUG_THROWER, BEAMS, BLADES, UNARMED = "Slug Thrower", "Beams", "Blades", "Unarmed"
REACH = (3.25, 27.5, 100.0, 325.0, 750.0, 3000.0)  # metres, by R
BANDS = ("contact", "very short", "short", "medium", "long", "very long")
TYPICAL = dict(zip(BANDS, (1.0, 5.0, 50.0, 150.0, 500.0, 1000.0), strict=True))

Effects = tuple[tuple[str, int], ...]
Protections = tuple[tuple[str, int], ...]  # by kind, such as Se


def band_at(metres: float) -> int:
    """R, or one more than the last R for any distance beyond it (t5.md, "Shots")."""
    return bisect_left(REACH, metres)


class Weapon(Shared, frozen=True, dict=True):
    name: str
    range: int
    effects: Effects
    auto: bool = False
    knowledge: str = SLUG_THROWER
    also: tuple[str, ...] = ()
    ignored: tuple[int, ...] = ()  # the doubles that its ammo code ignores
    capacity: int = 0  # added to skill when magazines are counted
    low_capacity: bool = False
    traits: tuple[str, ...] = ()  # "grenade" or "launcher"
    cloud: str = ""  # the effect that it leaves

    @cached_property
    def is_gun(self) -> bool:
        return self.range > 0

    @cached_property
    def reach(self) -> float:
        """In metres. Nothing reaches past the last band."""
        return REACH[min(self.range, len(REACH) - 1)]

    @cached_property
    def dice(self) -> int:
        """Only some effects wound (t5.md, "Damage")."""
        return sum(dice for effect, dice in self.effects if effect in WOUNDING)

    @cached_property
    def burns(self) -> bool:
        return any(effect == "Burn" for effect, _ in self.effects)

    @cached_property
    def harm(self) -> str:
        kinds = dict(self.effects)
        if not self.is_gun:
            return BLUNT if kinds.keys() <= {"Blow"} else BLADE
        if "Bullet" in kinds:
            return SHOT
        return BLAST if "Blast" in kinds else BEAM if "Burn" in kinds or self.knowledge == BEAMS else SHOT

    @property
    def extension(self) -> str:
        """Traveller5's line of figures for a weapon, such as `R=2 Bullet-1 M=3+`."""
        parts = [f"R={self.range}", spell_effects(self.effects), "Auto" if self.auto else ""]
        if self.ignored:
            parts.append(f"M={self.ignored[0]}+" if len(self.ignored) > 1 else f"M={self.ignored[0]}")
        if self.low_capacity or self.capacity:
            parts.append("low capacity" if self.low_capacity else f"capacity +{self.capacity}")
        return " ".join(filter(None, parts))

    @property
    def side_effects(self) -> Effects:
        return tuple(item for item in self.effects if item[0] not in WOUNDING)


class Carried(Value, frozen=True, cache_hash=True):
    weapon: Weapon
    magazines: int = 0  # the loaded one included
    full: int = 0

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def empty(self) -> bool:
        return not self.magazines and self.weapon.is_gun

    def emptied_by(self, magazines: int) -> int:
        """How many are emptied when the ammo dice call for this many."""
        return min(magazines, self.magazines)

    def holding(self, magazines: int) -> "Carried":
        if not self.weapon.is_gun:
            raise Illegal(f"the {self.weapon.name} has no magazines.")
        return Carried(self.weapon, magazines, max(self.full, magazines))


class Armor(Shared, frozen=True):
    name: str
    value: int
    ablative: bool = False
    also: tuple[str, ...] = ()
    like: str = ""  # the armor that it is modeled on
    protections: Protections = ()  # those that its extension gives, besides Ar

    def against(self, burn: bool) -> int:
        """Ablat counts double against Burn (t5.md, "Damage")."""
        return 2 * self.value if burn and self.ablative else self.value


HANDS = Weapon("Hands", 0, (), knowledge=UNARMED, also=("Fists", "Unarmed"))
NO_ARMOR = Armor("", 0)


class Gear(Shared, frozen=True):
    weapons: tuple[Weapon, ...]
    armor: tuple[Armor, ...]


@cache
def bundled_gear() -> Gear:
    data = tomllib.loads(files(__package__).joinpath("gear.toml").read_text("utf-8"))

    def effects(written: str) -> Effects:
        return tuple((effect, int(dice)) for effect, dice in (part.split("-") for part in written.split()))

    weapons = [{**entry, "name": name, "effects": effects(entry["effects"])} for name, entry in data["weapons"].items()]
    return convert(
        {"weapons": weapons, "armor": [{**entry, "name": name} for name, entry in data["armor"].items()]}, Gear
    )


def spell_effects(effects: Effects) -> str:
    return " ".join(f"{effect}-{dice}" for effect, dice in effects)


def weapon_line(w: Weapon) -> dict[str, str]:
    auto = "yes" if w.auto else ""
    return {"R": str(w.range), "Effects": spell_effects(w.effects), "Auto": auto, "Knowledge": w.knowledge}


def catalogs(gear: Gear) -> list[Catalog]:
    weapons = [(w.name, *weapon_line(w).values()) for w in gear.weapons]
    armor: list[tuple[str, ...]] = [
        (a.name, f"{a.value}; {a.against(True)} against Burn" if a.ablative else str(a.value)) for a in gear.armor
    ]
    return [
        Catalog("Weapons", ("Name", *weapon_line(HANDS)), weapons),
        Catalog("Armor", ("Name", "Ar"), armor),
    ]

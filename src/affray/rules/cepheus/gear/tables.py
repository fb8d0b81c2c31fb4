"""What a weapon and an armor are, and the table of ranges (cepheus.md, "Attacks")."""

from bisect import bisect_left

from affray.names import lookup
from affray.rules.traveller.sheet import SHORT_FORMS
from affray.values import Shared

TYPICAL = {"personal": 1.0, "close": 2.0, "short": 8.0, "medium": 25.0, "long": 150.0, "very long": 375.0}
TYPICAL |= {"distant": 600.0}
PERSONAL, CLOSE, SHORT, MEDIUM = range(4)
REACH = (1.5, 3, 12, 50, 250, 500)  # where each band ends
THROWN = "thrown"
RANGE_DMS: dict[str, tuple[int | None, ...]] = {
    "close quarters": (0, -2),
    "extended reach": (-2, 0),
    THROWN: (None, 0, -2, -2),
    "pistol": (-2, 0, 0, -2, -4),
    "rifle": (-4, -2, 0, 0, 0, -2, -4),
    "shotgun": (-2, 0, -2, -2, -4),
    "assault weapon": (-2, 0, 0, 0, -2, -4, -6),
    "rocket": (-4, -2, -2, 0, 0, -2, -4),
}
# By the rounds in a burst: a spray's DM, or else a burst's dice and points.
BURSTS = {3: (1, 0, 1), 4: (1, 1, 0), 10: (2, 2, 0), 20: (3, 3, 0), 100: (4, 4, 0)}
FRAG, STUN, SMOKE, AEROSOL, ROCKET = BLASTS = ("frag", "stun", "smoke", "aerosol", "rocket")
NATURAL = "Natural Weapons"
_ALSO = {
    **SHORT_FORMS,
    "Unarmed": ("Hands", "Fists"),
    "Cudgel": ("Club",),
    "Auto Pistol": ("Automatic Pistol",),
    "Auto Rifle": ("Automatic Rifle",),
    "Advanced Combat Rifle": ("ACR",),
    "Frag Grenade": ("Fragmentation Grenade",),
}


def band_at(metres: float) -> int:
    return PERSONAL if metres < REACH[PERSONAL] else max(CLOSE, bisect_left(REACH, metres))


class Weapon(Shared, frozen=True):
    name: str
    range: str = ""  # its row of the table
    skill: str = ""
    or_skill: str = ""
    dice: int = 0
    plus: int = 0
    fires: tuple[int, ...] = (1,)
    magazine: int = 0
    reload: int = 1  # minor actions
    strength: int = 0
    ap: int = 0
    blast: str = ""
    recoil: bool = False
    laser: bool = False
    sight: bool = False
    throwable: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *_ALSO.get(self.name, ()))

    @property
    def melee(self) -> bool:
        return self.range in ("close quarters", "extended reach")

    @property
    def grenade(self) -> bool:
        return bool(self.blast) and self.range == THROWN

    @property
    def slug(self) -> bool:
        return self.skill in ("Slug Pistol", "Slug Rifle", "Shotgun")


class Armor(Shared, frozen=True):
    name: str
    rating: int = 0
    laser_rating: int | None = None  # if it differs
    skill: str = ""
    layers: bool = False
    ablates: bool = False
    powered: bool = False

    def against(self, laser: bool, ablated: int) -> int:
        if not laser or self.laser_rating is None:
            return self.rating
        return max(0, self.laser_rating - ablated) if self.ablates else self.laser_rating


class Gear(Shared, frozen=True):
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armor, ...] = ()

    def weapon(self, name: str) -> Weapon:
        return lookup(name, {known: weapon for weapon in self.weapons for known in weapon.names}, "weapon")

    def suit(self, name: str) -> Armor:
        return lookup(name, {armor.name: armor for armor in self.armor}, "armor")

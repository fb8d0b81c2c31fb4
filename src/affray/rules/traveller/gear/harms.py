"""What kind of harm a weapon does, for suits, barriers and recoil (traveller-gear.md, "Kinds of harm")."""

from collections.abc import Collection

BLUNT, BLADE, SHOT, BLAST, BEAM = HARMS = ("blunt", "blade", "shot", "blast", "beam")
BLUNT_WEAPONS = frozenset(("Hands", "Club", "Cudgel", "Hooves"))
_PLASMA = "High Energy Weapons"


def harm_of(kinds: Collection[str], skill: str, traits: Collection[str], *, gun: bool) -> str:
    """`kinds` is its name, and that of any weapon that it is modeled on."""
    if not gun:
        return BLADE if BLUNT_WEAPONS.isdisjoint(kinds) else BLUNT
    if "laser" in traits:
        return BEAM
    return BLAST if "explosive" in traits or skill == _PLASMA else SHOT

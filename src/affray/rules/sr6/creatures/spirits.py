"""The kinds of spirit, and the sheet and attacks that follow from a Force (sr6-magic.md, "Spirits")."""

from functools import cache
from importlib.resources import files

from msgspec import Struct, toml
from msgspec.structs import replace

from affray.engine import fields as read
from affray.errors import Illegal
from affray.names import counted, fold, listed, lookup
from affray.rules.sr6.characters.sheet import ATTRIBUTES, Attributes, Sheet, Skill
from affray.rules.sr6.gear.carried import Carried, carry
from affray.rules.sr6.gear.tables import ATHLETICS, CLOSE_COMBAT, DamageValue, Weapon

ENGULF = "Engulf"
MOST_FORCE = 24
MOVE, SPRINT = 5.0, 10.0
_FORCE_A_POWER = 3
_BOLT_RATINGS = (0, -2, -8, -10)  # added to twice the Force, by band
_SKILLS = ("Astral", ATHLETICS, CLOSE_COMBAT, "Perception")
_OTHER_NAMES = {"beast": "beasts", "man": "kin", "kindred": "kin"}


class Engulfs(Struct, frozen=True):
    stun: bool = True
    brings: tuple[str, ...] = ()


class SpiritKind(Struct, frozen=True):
    offsets: dict[str, int]
    engulf: Engulfs = Engulfs()
    attacks: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    aura: bool = False


@cache
def spirit_kinds() -> dict[str, SpiritKind]:
    return toml.decode(files(__package__).joinpath("spirits.toml").read_bytes(), type=dict[str, SpiritKind])


def spirit_names() -> dict[str, str]:
    return {name: name for name in spirit_kinds()} | _OTHER_NAMES


def read_optional_powers(raw: object, sheet: Sheet) -> tuple[str, ...]:
    if not (sheet.spirit and sheet.force):
        raise Illegal("only a spirit has these. Give its spirit and force.")
    optional = spirit_kinds()[sheet.spirit].optional
    known = {name: name for name in optional} | {name.replace("electricity", "electric"): name for name in optional}
    if not (wanted := read.items(raw)):
        return ()
    if not optional:
        raise Illegal(f"a spirit of {sheet.spirit} has no optional attack.")
    powers = tuple(dict.fromkeys([lookup(read.text(name), known, "power", prefix=True) for name in wanted]))
    if len(powers) > (most := sheet.force // _FORCE_A_POWER):
        raise Illegal(f"Force {sheet.force} buys {counted(most, 'optional power')}, not {listed(powers)}.")
    return powers


def spirit_sheet(sheet: Sheet) -> Sheet:
    """Attributes and skills equal Force, but for the kind's offsets."""
    kind, force = spirit_kinds()[sheet.spirit], sheet.force
    scores = {name: max(1, force + kind.offsets.get(name, 0)) for name in ATTRIBUTES if name != "resonance"}
    kept = [power for power in sheet.optional_powers if power in kind.optional][: force // _FORCE_A_POWER]
    return replace(
        sheet,
        attributes=Attributes(**scores),
        skills=tuple([Skill(name, force) for name in _SKILLS]),
        initiative_dice=2,
        monitor=8 + (force + 1) // 2,
        one_monitor=True,
        essence=force,
        optional_powers=tuple(kept),
        aura=kind.aura,
    )


def spirit_attacks(sheet: Sheet) -> tuple[Carried, ...]:
    kind = spirit_kinds()[sheet.spirit]
    return tuple([carry(_attack(name, kind, sheet.force)) for name in (*kind.attacks, *sheet.optional_powers)])


def _attack(name: str, kind: SpiritKind, force: int) -> Weapon:
    half = (force + 1) // 2
    if name.endswith(" bolt"):
        ratings = (*(2 * force + more if 2 * force + more > 0 else None for more in _BOLT_RATINGS), None)
        dv = DamageValue(force, element=name.removesuffix(" bolt"))
        return Weapon(name.title(), ("bolt",), dv, ("SS",), ratings, 1, (), 2, natural=True)
    dv = {
        fold(ENGULF): DamageValue(force + 2, kind.engulf.stun),
        "claws": DamageValue(half + 1),
        "fists": DamageValue(max(0, half - 1), stun=True),
    }[name]
    return Weapon(name.title(), (), dv, (), (0, None, None, None, None), 0, (), 2, natural=True)

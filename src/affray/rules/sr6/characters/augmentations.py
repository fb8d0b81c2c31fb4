"""Augmentations, adept powers and qualities that are only numbers, and how their bonuses combine."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache, reduce
from importlib.resources import files

from msgspec.structs import asdict, replace

from affray.engine import own_gear as own
from affray.engine.own_gear import GearKind, Values
from affray.names import lookup
from affray.rules.sr6.gear.tables import Gear
from affray.values import Shared


class Augmentation(Shared, frozen=True):
    """What each level gives."""

    name: str
    levels: int = 1
    body: int = 0
    agility: int = 0
    reaction: int = 0
    strength: int = 0
    initiative_dice: int = 0
    dr: int = 0
    soak: int = 0
    defense: int = 0
    pain: int = 0
    boxes: int = 0
    overflow: int = 0
    unarmed_dv: int = 0
    unarmed_ar: int = 0
    killing_hands: bool = False
    soak_edge: bool = False
    adds_with: str = ""
    rivals: str = ""

    @property
    def summary(self) -> str:
        gives = {
            name.replace("_", "-"): value for name, value in asdict(self).items() if name not in ("name", "levels")
        }
        return ", ".join([name if value is True else f"{name} {value}" for name, value in gives.items() if value])


Installed = Sequence[tuple[Augmentation, int]]  # each with its level

_BONUSES = {
    **{name: f"added to {name.title()}" for name in ("body", "agility", "reaction", "strength")},
    "initiative-dice": "added",
    "dr": "added to Defense Rating",
    "soak": "dice against Physical damage",
    "defense": "dice, but not against direct spells",
    "pain": "taken off the wound penalty",
    "boxes": "added to the Physical monitor",
    "overflow": "boxes added",
    "unarmed-dv": "Physical, in place of the usual",
    "unarmed-ar": "added to unarmed Attack Rating",
}
_FIELDS = (
    own.number("levels", "the most that it has; each gives all of the bonuses", 1, 12),
    *(own.number(name, help, 0, 12) for name, help in _BONUSES.items()),
    own.flag("killing-hands", "unarmed blows are magical, and Physical at will"),
    own.flag("soak-edge", "a point of Edge for each soak"),
    own.text("adds-with", "a word shared by those whose bonuses to an attribute add"),
    own.text("rivals", "a word shared by those of which only the best counts"),
)


def _made(known: tuple[Augmentation, ...], name: str, like: str, values: Values) -> Augmentation:
    model = lookup(like, {each.name: each for each in known}, "augmentation") if like else Augmentation(name)
    return replace(model, name=name, **own.renamed(values))


@cache
def _bundled() -> tuple[Augmentation, ...]:
    items = tomllib.loads(files(__package__).joinpath("augmentations.toml").read_text("utf-8"))["augmentation"]
    return tuple([Augmentation(**own.renamed(item)) for item in items])


def augmentations_of(gear: Gear) -> tuple[Augmentation, ...]:
    return reduce(own.with_item, gear.own_augmentations, _bundled())


def augmentation_kind(gear: Gear) -> GearKind:
    def add(gear: Gear, name: str, like: str, values: Values) -> Gear:
        made = _made(augmentations_of(gear), name, like, values)
        return replace(gear, own_augmentations=own.with_item(gear.own_augmentations, made))

    known = {each.name: each.name for each in augmentations_of(gear)}
    return GearKind("augmentation", "An augmentation, adept power or quality", _FIELDS, add, known)


def best_bonus(installed: Installed, to: str) -> int:
    """To an attribute or initiative dice: the highest, of those that do not add (sr6-magic.md, "Augmentations")."""
    sums: Counter[str] = Counter()
    for each, level in installed:
        sums[each.adds_with or each.name] += getattr(each, to) * level
    return max(sums.values(), default=0)


def summed_bonus(installed: Installed, to: str) -> int:
    """To anything else: all of them, but only the best of any rivals."""
    best: Counter[str] = Counter()
    for each, level in installed:
        best[each.rivals or each.name] = max(best[each.rivals or each.name], getattr(each, to) * level)
    return best.total()

"""A runner exported from Commlink6 as JSON."""

import re
from collections.abc import Mapping
from typing import Any

from affray.engine.importing import Reader, number_at, records_at, text_at
from affray.names import fold
from affray.rules.sr6.characters.sheet import ATTRIBUTES
from affray.rules.sr6.gear.tables import UNARMED
from affray.rules.sr6.importing import abilities
from affray.rules.sr6.importing.draft import Draft, Printed, read_modes

_READ = ("attributes", "initiatives", "skills", "qualities", "longRangeWeapons", "closeCombatWeapons", "armors")
_AUGMENTATIONS = ("augmentations", "adeptPowers")
_KIT = ("items", "gear")
# The ids of specializations, and the German for kinds of weapon and accessories.
_ENGLISH = {
    fold(written): english
    for english, forms in {
        "Light Pistols": ("pistols_light", "Leichte Pistolen"),
        "Heavy Pistols": ("pistols_heavy", "Schwere Pistolen"),
        "Holdouts": ("Holdout-Pistolen",),
        "Machine Pistols": ("Automatikpistolen",),
        "Submachine Guns": ("Maschinenpistolen",),
        "Shotguns": ("Schrotflinten",),
        "Rifles": ("Gewehre", "Sturmgewehre", "Scharfschützengewehre", "Jagdgewehre", "Hunting Rifles"),
        "Machine Guns": ("Maschinengewehre",),
        "Blades": ("Klingen", "Klingenwaffen"),
        "Clubs": ("Knüppel",),
        "Unarmed": ("Waffenlos", "Waffenloser Kampf"),
        "Throwing": ("Wurfwaffen",),
        "Bows": ("Bögen", "Armbrüste"),
        "Launchers": ("Werfer", "Granaten"),
        "laser sight": ("Lasermarkierer",),
        "gas-vent": ("Gasventilsystem",),
        "shock pad": ("Schockpolster",),
    }.items()
    for written in forms
}
_GERMAN_MODES = {"EM": "SS", "HM": "SA", "SM": "BF", "AM": "FA"}
_GERMAN_DAMAGE = str.maketrans("KBG", "PSS")


def read_runner(data: Mapping[str, Any], place: str, reader: Reader) -> bool:
    if fold(text_at(data, "system")) != "shadowrun6":
        return False
    draft = Draft(reader, place, text_at(data, "streetName") or text_at(data, "name"))
    draft.place = draft.entry.name or place
    # These values count augmentations and adept powers already.
    given = {fold(text_at(item, "id")): number_at(item, "modifiedValue") for item in records_at(data, "attributes")}
    draft.fields["attributes"] = scores = {name: score for name in ATTRIBUTES if (score := given.get(name))}
    draft.entry.quote("attributes", ", ".join(f"{name} {score}" for name, score in scores.items()))
    for item in records_at(data, "initiatives"):
        dice = re.search(r"(?i)(\d)[DW]6", text_at(item, "dice"))
        if dice and text_at(item, "id") == "INITIATIVE_PHYSICAL":
            draft.fields["initiative-dice"] = int(dice[1])
            draft.entry.quote("initiative", f"{text_at(item, 'value')} {text_at(item, 'dice')}")
            draft.check_initiative(number_at(item, "value"))
    for item in records_at(data, "skills"):
        _read_skill(item, draft)
    for item in records_at(data, "qualities"):
        draft.entry.quote("qualities", text_at(item, "name"))
        if not _read_augmentation(item, draft):
            draft.add_quality(text_at(item, "name"), text_at(item, "id"))
    _read_abilities(data, draft)
    _read_weapons(data, draft, scores.get("strength", 0))
    for item in records_at(data, "armors"):
        name = text_at(item, "name")
        draft.entry.quote("armors", f"{name} {text_at(item, 'rating')}")
        if item.get("isIgnored") is True:
            draft.skip(name, "not worn")
        elif not draft.add_armor(name, number_at(item, "rating")):
            draft.skip(name, "armor with no rating")
    for section in (section for section in data if section not in (*_READ, *_AUGMENTATIONS, "spells")):
        unused = [item for item in records_at(data, section) if not (section in _KIT and _read_item(item, draft))]
        names = (text_at(item, "name") or "one with no name" for item in unused)
        draft.skip(", ".join(names), f"{section} are not used")
    abilities.keep_abilities(draft)
    draft.finish()
    return True


def _read_item(item: Mapping[str, Any], draft: Draft) -> bool:
    name, count = text_at(item, "name"), number_at(item, "count")
    counted = bool(count) and draft.add_known_weapon(f"{name} x{count}")
    return counted or draft.add_known_weapon(name) or draft.add_equipment(name, number_at(item, "rating"))


def _read_augmentation(item: Mapping[str, Any], draft: Draft) -> bool:
    level = number_at(item, "level") or number_at(item, "rating")
    return abilities.add_augmentation(draft, text_at(item, "name"), text_at(item, "id"), level=level)


def _read_abilities(data: Mapping[str, Any], draft: Draft) -> None:
    for section in _AUGMENTATIONS:
        unused = [item for item in records_at(data, section) if not _read_augmentation(item, draft)]
        draft.skip(", ".join([text_at(item, "name") for item in unused]), f"{section} with no effect here")
    abilities.add_spells(draft, [(text_at(item, "name"), text_at(item, "id")) for item in records_at(data, "spells")])
    if draft.spells and (tradition := text_at(data, "tradition")):
        abilities.add_tradition(draft, tradition)
    for heading, kept in (("spells", draft.spells), ("augmentations", draft.augmentations)):
        if kept:
            draft.entry.quote(heading, ", ".join(kept))


def _read_skill(item: Mapping[str, Any], draft: Draft) -> None:
    # An id is in English, whatever the language of the names.
    narrow = [
        (_called(special), 3 if special.get("expertise") is True else 2)
        for special in records_at(item, "specializations")
    ]
    if rank := number_at(item, "rating"):
        specials = "".join(f" ({text_at(special, 'name')})" for special in records_at(item, "specializations")[:10])
        draft.entry.quote("skills", f"{text_at(item, 'name')} {rank}{specials}")
        draft.add_skill(_called(item), rank, narrow)


def _english(written: str) -> str:
    return _ENGLISH.get(fold(written), written)


def _called(item: Mapping[str, Any]) -> str:
    return _english(text_at(item, "id").replace("_", " ").title() or text_at(item, "name"))


def _read_weapons(data: Mapping[str, Any], draft: Draft, strength: int) -> None:
    guns = [(item, _printed(item, ranged=True)) for item in records_at(data, "longRangeWeapons")]
    melee = [(item, _printed(item, ranged=False)) for item in records_at(data, "closeCombatWeapons")]
    counted = _strength_counted([printed for _, printed in melee], draft, strength)
    for item, printed in sorted(guns + melee, key=lambda pair: pair[0].get("primary") is not True):
        figures = (text_at(item, key) for key in ("name", "damage", "attackRating", "mode", "ammunition"))
        draft.entry.quote("weapons", " ".join((*figures, *printed.accessories)).strip())
        printed.strength = 0 if printed.ranged else counted
        draft.add_weapon(printed)


def _strength_counted(melee: list[Printed], draft: Draft, strength: int) -> int:
    """How much Strength is in each melee AR. The export leaves that option out, so the figures must tell."""
    unsure = ""
    for printed in melee:
        close, proper = re.match(r"\d{1,2}", printed.ar), draft.weapon_names.get(fold(printed.name))
        if not close or proper == UNARMED:
            continue
        over = int(close[0]) - (draft.gear.weapon(proper).ar[0] or 0) if proper else None
        if over in (0, strength):
            return over or 0
        if int(close[0]) <= strength:
            return 0
        unsure = unsure or f"The {printed.name}'s AR of {close[0]} is taken to count Strength {strength} already."
    if unsure and strength:
        draft.entry.ask("weapons", f"{unsure} Commlink6 adds it unless that rule is off. Is it on?")
    return strength


def _printed(item: Mapping[str, Any], *, ranged: bool) -> Printed:
    rounds = re.match(r"\d{1,3}", text_at(item, "ammunition"))
    modes = (_GERMAN_MODES.get(mode, mode) for mode in re.findall(r"\w+", text_at(item, "mode").upper()))
    return Printed(
        _english(text_at(item, "name")),
        _english(text_at(item, "subtype")),
        text_at(item, "damage").translate(_GERMAN_DAMAGE),
        text_at(item, "attackRating"),
        read_modes(" ".join(modes)),
        int(rounds[0]) if rounds else None,
        [_english(text_at(accessory, "name")) for accessory in records_at(item, "accessories")],
        ranged=ranged,
    )

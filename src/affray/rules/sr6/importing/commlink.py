"""A runner exported from Commlink6 as JSON."""

import re
from collections.abc import Mapping
from typing import Any

from affray.engine.importing import Reader, number_at, records_at, text_at
from affray.names import fold
from affray.rules.sr6.importing.draft import Draft, Printed, read_modes
from affray.rules.sr6.sheet import ATTRIBUTES

_READ = ("attributes", "initiatives", "skills", "qualities", "longRangeWeapons", "closeCombatWeapons", "armors")


def read_runner(data: Mapping[str, Any], place: str, reader: Reader) -> bool:
    if fold(text_at(data, "system")) != "shadowrun6":
        return False
    draft = Draft(reader, place, text_at(data, "streetName") or text_at(data, "name"))
    draft.place = draft.entry.name or place
    # These values count augmentations and adept powers already.
    given = {fold(text_at(item, "id")): number_at(item, "modifiedValue") for item in records_at(data, "attributes")}
    draft.fields["attributes"] = scores = {name: score for name in ATTRIBUTES if (score := given.get(name))}
    for item in records_at(data, "initiatives"):
        dice = re.search(r"(?i)(\d)[DW]6", text_at(item, "dice"))
        if dice and text_at(item, "id") == "INITIATIVE_PHYSICAL":
            draft.fields["initiative-dice"] = int(dice[1])
            draft.check_initiative(number_at(item, "value"))
    for item in records_at(data, "skills"):
        _read_skill(item, draft)
    for item in records_at(data, "qualities"):
        draft.add_quality(text_at(item, "name"), text_at(item, "id"))
    weapons = [(item, 0) for item in records_at(data, "longRangeWeapons")]
    weapons += [(item, scores.get("strength", 0)) for item in records_at(data, "closeCombatWeapons")]
    for item, strength in sorted(weapons, key=lambda pair: pair[0].get("primary") is not True):
        draft.add_weapon(_printed(item, strength))
    for item in records_at(data, "armors"):
        name = text_at(item, "name")
        if item.get("isIgnored") is True:
            draft.skip(name, "not worn")
        elif not draft.add_armor(name, number_at(item, "rating")):
            draft.skip(name, "armor with no rating")
    for section in (section for section in data if section not in _READ):
        names = (text_at(item, "name") or "one with no name" for item in records_at(data, section))
        draft.skip(", ".join(names), f"{section} are not used")
    draft.finish()
    return True


def _read_skill(item: Mapping[str, Any], draft: Draft) -> None:
    # An id is in English, whatever the language of the names.
    narrow = [
        (_called(special), 3 if special.get("expertise") is True else 2)
        for special in records_at(item, "specializations")
    ]
    if rank := number_at(item, "rating"):
        draft.add_skill(_called(item), rank, narrow)


def _called(item: Mapping[str, Any]) -> str:
    return text_at(item, "id").replace("_", " ").title() or text_at(item, "name")


def _printed(item: Mapping[str, Any], strength: int) -> Printed:
    rounds = re.match(r"\d{1,3}", text_at(item, "ammunition"))
    return Printed(
        text_at(item, "name"),
        text_at(item, "subtype"),
        text_at(item, "damage"),
        text_at(item, "attackRating"),
        read_modes(text_at(item, "mode")),
        int(rounds[0]) if rounds else None,
        [text_at(accessory, "name") for accessory in records_at(item, "accessories")],
        strength,
    )

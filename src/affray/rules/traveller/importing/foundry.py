"""An actor exported from Foundry VTT's twodsix system."""

from collections.abc import Mapping, Sequence
from typing import Any

from affray.engine.importing import Reader, number_at, part, records_at, text_at
from affray.names import fold
from affray.rules.traveller.importing.draft import Draft
from affray.rules.traveller.importing.upps import from_scores

_CHARACTERISTICS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_LEFT_BEHIND = ("ship", "base", "vehicle")


def read_actor(actor: Mapping[str, Any], place: str, reader: Reader, weapon_skills: Sequence[str]) -> bool:
    if "twodsix" not in (text_at(actor, "_stats", "systemId"), text_at(actor, "flags", "exportSource", "system")):
        return False
    name, stats = text_at(actor, "name"), part(actor, "system", "characteristics")
    if not stats:
        reader.skip(place, name or "an actor", "it has no characteristics")
        return True
    draft, place = Draft(reader, place, name, weapon_skills), name or place
    draft.set_upp(from_scores([text_at(stats, stat, "value") for stat in _CHARACTERISTICS]))
    physical = [(number_at(stats, s, "value") or 0, number_at(stats, s, "damage") or 0) for s in _CHARACTERISTICS[:3]]
    if any(damage for _, damage in physical):
        draft.fields["current"] = from_scores([str(max(0, full - damage)) for full, damage in physical])
    # What is equipped comes first, and so is what is in hand or worn.
    for item in sorted(records_at(actor, "items"), key=lambda item: part(item, "system", "equipped") != "equipped"):
        called, kind, kept = text_at(item, "name"), fold(text_at(item, "type")), text_at(item, "system", "equipped")
        if kind == "skills":
            level = number_at(item, "system", "value")
            if level is None:
                reader.skip(place, called, "a skill with no level")
            elif level >= 0:
                draft.add_skill(called, level, place)
        elif kind not in ("weapon", "armor"):
            reader.skip(place, called, "not a skill, weapon or armor")
        elif kept in _LEFT_BEHIND or (kind, kept) == ("armor", "backpack"):
            reader.skip(place, called, f"left in the {kept}")
        elif called.lower() != "unarmed" and not draft.add_item(called, place):
            reader.skip(place, called, draft.no_match)
    draft.finish()
    return True

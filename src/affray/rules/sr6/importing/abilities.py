"""Spells, a tradition, augmentations and a spirit's kind, whatever the source."""

import re
from collections.abc import Iterable

from affray.names import fold
from affray.rules.sr6.characters.augmentations import augmentations_of
from affray.rules.sr6.characters.sheet import REFLEXES, SORCERY
from affray.rules.sr6.creatures.spirits import spirit_kinds, spirit_names
from affray.rules.sr6.importing.draft import Draft
from affray.rules.sr6.magic.spells import spells_of

_GRADE = r"(?i)\b(?:rating|level|stufe|(?:alpha|beta|delta)(?:ware)?|used|standard)\b|\br(?=\d)"
_SPELLINGS = {"aluminium": "aluminum", "enhancer$": "enhancers", "boosters$": "booster"}


def add_spells(draft: Draft, spells: Iterable[tuple[str, ...]]) -> None:
    """Each comes with all of its names. One that the rules lack is kept by the first, for the card."""
    known = {fold(spell.name): spell.name for spell in spells_of(draft.gear)}
    for names in spells:
        name = next((known[fold(each)] for each in names if fold(each) in known), " ".join(names[0].split(",")))
        if refusal := draft.reader.refusal("spells", [*draft.spells, name]):
            draft.skip(name, refusal.rstrip("."))
        elif name:
            draft.spells.append(name)


def add_tradition(draft: Draft, written: str) -> None:
    if draft.reader.refusal("tradition", written):
        draft.skip(written, "not a tradition known here, so the better of Logic and Charisma is used")
    else:
        draft.fields["tradition"] = "hermetic" if fold(written).startswith("herm") else "shaman"


def add_augmentation(draft: Draft, *names: str, level: int | None = None) -> bool:
    """By the first of its names that is known. Printed figures count Improved Ability and Critical Strike already."""
    known = {fold(name): name for name in (REFLEXES, *(each.name for each in augmentations_of(draft.gear)))}
    for name in names:
        words = re.sub(r"[_,:()\[\]]", " ", re.sub(_GRADE, " ", name)).lower()
        levels = re.findall(r"\d+", words)
        words = " ".join(re.sub(r"\d+", " ", words).split())
        for written, spelled in _SPELLINGS.items():
            words = re.sub(written, spelled, words)
        words = re.sub(r"^(plastic|aluminum|titanium) (bone lacing)", r"\2 \1", words)
        if proper := known.get(fold(words)):
            rating = int(levels[0][:2]) if levels else level or 1
            entry = f"{proper} {rating}" if rating > 1 else proper
            if not draft.reader.refusal("augmentations", [*draft.augmentations, entry]):
                draft.augmentations.append(entry)
                return True
    return False


def keep_abilities(draft: Draft) -> None:
    """Once the attributes and skills have been read."""
    if draft.augmentations:
        draft.fields |= {"augmentations": ", ".join(draft.augmentations), "augmented": True}
    sorcery = any(skill.startswith(SORCERY) for skill in draft.skills)
    if draft.spells and sorcery and draft.fields.get("attributes", {}).get("magic"):
        draft.fields["spells"] = ", ".join(draft.spells)
    else:
        draft.skip(", ".join(draft.spells), "spells, but no Magic and Sorcery to cast them with")


def spirit_kind(name: str) -> str:
    return next((spirit_names()[word] for word in re.findall(r"[a-z]+", name.lower()) if word in spirit_names()), "")


def add_spirit_attacks(draft: Draft, printed: str) -> None:
    """Those of its printed attacks that are optional powers. Their figures follow from its Force."""
    text = f"{draft.fields.get('optional-powers', '')} {printed}".lower()
    optional = spirit_kinds()[draft.fields["spirit"]].optional
    powers = [name for name in optional if name[:4] in text]
    if "elemental" in text and not any("bolt" in name for name in powers):
        powers += [name for name in optional if "bolt" in name][:1]
    if kept := powers[: draft.fields["force"] // 3]:
        draft.fields["optional-powers"] = ", ".join(kept)
    draft.skip(", ".join(powers[len(kept) :]), "more optional powers than its Force buys")

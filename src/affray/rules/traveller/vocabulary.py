"""The names that written rules can read of anyone with a UPP and skills."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from affray.engine.effects.vocabulary import Name, Vocabulary, vocabulary_of
from affray.rules.traveller.character import SKILLS_IN_USE, Traveller
from affray.rules.traveller.sheet import spelled_right
from affray.rules.traveller.upp import NAMES


def traveller_vocabulary(
    rules: Any, weapon_skills: Iterable[str], zones: Iterable[str] = (), lacks: Collection[str] = ()
) -> Vocabulary:
    stats = {name.lower(): Name(f"their {name} now") for name in NAMES[:3]}
    for index, name in enumerate(NAMES[3:], 3):
        stats[name.lower()] = Name(f"their {name}", read=partial(_score, index))
    skills = (*filter(None, weapon_skills), *SKILLS_IN_USE)
    return replace(
        vocabulary_of(rules, stats, zones, lacks),
        skill=lambda c, name: c.sheet.level(name) or 0,
        skill_name=lambda name: spelled_right(((name, 0),), skills)[0][0],
    )


def _score(index: int, c: Traveller) -> int:
    """An animal has none."""
    return c.sheet.upp[index] if index < len(c.sheet.upp) else 0

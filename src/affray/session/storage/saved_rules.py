"""A fight's own copy of its rules."""

from affray.engine.effects.rule import WrittenRules
from affray.values import Shared


class SavedRules(Shared, frozen=True):
    rules: str
    options: tuple[tuple[str, str], ...]
    gear: Shared
    title: str
    written: WrittenRules = WrittenRules()

"""A game's part in house rules and effects that are written as data."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from affray.engine.effects.rule import STACKS, Effect, Rule, WrittenRules
from affray.engine.effects.vocabulary import WITHOUT_ATTACKS, Vocabulary
from affray.engine.fight import Fight, Stages
from affray.engine.table import Table
from affray.names import fold


class EffectHooks:
    rounds_a_minute: ClassVar[int] = 10
    written = WrittenRules()  # the table's own

    def adopt(self, written: WrittenRules) -> None:
        """Take on a table's own rules and effects, before any fight uses the rule set."""
        self.written = written

    def declare_vocabulary(self) -> Vocabulary:
        """The moments and names that rules can use. A game whose attacks heed them gives `vocabulary_of`."""
        return WITHOUT_ATTACKS

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.declare_vocabulary()

    def bundled_effects(self) -> tuple[Effect, ...]:
        """The game's own statuses. `RuleSet` reads them from an `effects.toml` in its package."""
        return ()

    @cached_property
    def effects(self) -> Mapping[str, Effect]:
        """Every one that is defined, by key. The table's own come before the game's."""
        return {effect.key: effect for effect in (*self.bundled_effects(), *self.written.effects)}

    def effect_named(self, name: str) -> Effect:
        """A name that nobody defined is a plain tag."""
        return self.effects.get(STACKS + fold(name)) or Effect(name)

    def scene_effects(self) -> tuple[str, ...]:
        """Those that the options put on the scene before a fight starts."""
        return ()

    def own_outcomes(self, fight: Fight[Any, Any], c: Any, rule: Rule, table: Table) -> Stages:
        """What follows from the game's own amounts in a rule of `round` or `end`."""
        return ()

"""Where a rule gets its dice and decisions. Play, odds and simulation each bring their own table."""

from collections.abc import Sequence
from random import Random

from affray.engine.events import Kind
from affray.engine.modifiers import Modifiers
from affray.engine.questions import Choice, T, Throw
from affray.engine.words import Words


class Table:
    logs = False  # rules may skip work that only the log needs

    def throw(self, throw: Throw[T]) -> T:
        raise NotImplementedError

    def choose(self, choice: Choice[T]) -> T:
        raise NotImplementedError

    def throw_all(self, throws: Sequence[Throw[T]]) -> list[T]:
        """Throws that do not depend on each other, so they can share a prompt."""
        return [self.throw(throw) for throw in throws]

    def choose_all(self, choices: Sequence[Choice[T]]) -> list[T]:
        return [self.choose(choice) for choice in choices]

    def say(
        self,
        *words: object,
        kind: Kind = "note",
        secret: str | None = None,
        public: Words = (),
        modifiers: Modifiers = (),
    ) -> None:
        """Log a template and its parts. A `secret` is one combatant's; the others read `public`."""

    def label(self, *words: object) -> Words:
        """Words for a later stage to show. Without a log they are dropped, so that equal stages merge."""
        return words if self.logs else ()

    def attacked(self, throws: int, hits: int) -> None:
        """For a table that counts attack throws."""

    def fired(self, who: str, ammo: int) -> None:
        """For a table that counts ammunition."""

    def types_dice(self, who: str) -> bool:
        return False

    def asks(self, who: str, kind: str) -> bool:
        return False


class QuietTable(Table):
    """Seeded dice, default choices and no log."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed).random

    def throw(self, throw: Throw[T]) -> T:
        return throw.dice.draw(self._random)

    def choose(self, choice: Choice[T]) -> T:
        return choice.default()

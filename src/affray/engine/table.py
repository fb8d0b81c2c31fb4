"""Where a rule gets its dice and decisions. Play, odds and simulation each bring their own table."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from affray.engine.events import Fact, Kind
from affray.engine.modifiers import Modifiers
from affray.engine.questions import Choice, T, Throw
from affray.engine.words import Words
from affray.ground import Place

P = TypeVar("P")
V = TypeVar("V", bound=Hashable)


class Table:
    logs = False  # without a log, rules may skip making its words, and nothing else
    menu: Callable[..., Any]  # its kind of `Menu`, if turns are taken at it

    def throw(self, throw: Throw[T]) -> T:
        raise NotImplementedError

    def choose(self, choice: Choice[T]) -> T:
        raise NotImplementedError

    def throw_all(self, throws: Sequence[Throw[T]]) -> list[T]:
        """Throws that do not depend on each other, so they can share a prompt."""
        return [self.throw(throw) for throw in throws]

    def judge(self, throw: Throw[T], verdict: Callable[[T], V]) -> V:
        """A throw of which the rule needs only a verdict, so that the odds have fewer outcomes to follow."""
        return verdict(self.throw(throw))

    def together(self, rules: Sequence[Callable[[], P]]) -> list[P]:
        """Run rules that do not depend on each other, so that their questions can share a prompt."""
        return [rule() for rule in rules]

    def choose_all(self, choices: Sequence[Choice[T]]) -> list[T]:
        return [self.choose(choice) for choice in choices]

    def chosen_by_hand(self) -> bool:
        """Whether a person gave this stage's choice, and did not leave it to the default."""
        return False

    def unasked(self, turn: Choice[T], action: T) -> None:
        """Note an action that is taken without asking, as the cause of what follows."""

    def say(
        self,
        *words: object,
        kind: Kind = "note",
        secret: str | None = None,
        public: Words = (),
        modifiers: Modifiers = (),
        fact: Fact | None = None,
        folded: bool = False,
    ) -> None:
        """Log a template and its parts. A `secret` is one combatant's; the others read `public`."""

    def outcome(self, by: str, target: str, hit: bool, how: str = "", incidental: bool = False) -> None:
        """Tell the story how an attack came out, before its wounds."""

    def attacked(self, throws: int, hits: int, *, told: bool = False) -> None:
        """Count attack throws. From a stage that has told no `outcome`, they are its owner's, on its `target`.

        With `told` the stage says in its own words how they came out, so the story adds no hit or miss.
        """

    def fired(self, who: str, ammo: int) -> None:
        """For a table that counts ammunition."""

    def passed(self, who: str, place: Place) -> None:
        """For a table that shows the players what they see on their way."""

    def types_dice(self, who: str) -> bool:
        return False

    def pauses_for(self, question: Throw[Any] | Choice[Any]) -> bool:
        """Whether a person would have to answer it."""
        return False

    def is_open(self, question: Throw[Any] | Choice[Any]) -> bool:
        """Whether it has been put to a person already."""
        return False

    def asks(self, who: str, kind: str) -> bool:
        return False

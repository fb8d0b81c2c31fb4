"""Following a rule down every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from affray.engine.questions import Choice, T, Throw
from affray.engine.table import Table

Result = TypeVar("Result", bound=Hashable)
Chances = Mapping[Result, float]

TIE = 1e-12


class Unanswered(Exception):
    """A stage asked for something that its script does not hold yet."""

    def __init__(self, question: Throw[Any] | Choice[Any]) -> None:
        self.question = question


class OddsTable(Table):
    """Answers from a script, and raises `Unanswered` where it ends."""

    def __init__(self, script: Sequence[Any] = ()) -> None:
        self._script = iter(script)

    def _next(self, question: Throw[T] | Choice[T]) -> T:
        for answer in self._script:
            return answer  # type: ignore[no-any-return]
        raise Unanswered(question)

    def throw(self, throw: Throw[T]) -> T:
        return self._next(throw)

    def choose(self, choice: Choice[T]) -> T:
        return self._next(choice)


def branches(rule: Callable[[Table], Result]) -> dict[Result, float]:
    """The chance of each thing that a pure rule can return. Choices take their default."""
    found: dict[Result, float] = defaultdict(float)
    scripts: list[tuple[tuple[Any, ...], float]] = [((), 1.0)]
    for script, chance in scripts:
        try:
            found[rule(OddsTable(script))] += chance
        except Unanswered as unanswered:
            asked = unanswered.question
            answers = asked.dice.outcomes if isinstance(asked, Throw) else [(asked.default(), 1.0)]
            scripts += [((*script, answer), chance * weight) for answer, weight in answers]
    return dict(found)


def merged(weighted: Iterable[tuple[Result, float]]) -> dict[Result, float]:
    found: dict[Result, float] = defaultdict(float)
    for result, chance in weighted:
        found[result] += chance
    return dict(found)


def summed(parts: Iterable[Chances[int]]) -> dict[int, float]:
    """The distribution of the total of independent numbers."""
    totals = {0: 1.0}
    for part in parts:
        totals = merged((a + b, p * q) for a, p in totals.items() for b, q in part.items())
    return totals


def cheaper(a: Sequence[float], b: Sequence[float]) -> bool:
    """Compare costs item by item, passing over what differs only by rounding."""
    for x, y in zip(a, b, strict=True):
        if abs(x - y) > TIE:
            return x < y
    return False

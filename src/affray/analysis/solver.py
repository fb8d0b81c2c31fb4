"""Exact odds, by following every outcome and every option of the stages themselves.

This is the plain solver: short, slow, and the standard that faster ones are held to.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from affray.engine.fight import AnyFight
from affray.engine.questions import Choice, T, Throw
from affray.engine.table import Table

Result = TypeVar("Result", bound=Hashable)
Odds = Mapping[Result, float]

TIE = 1e-12


class Fork(Exception):
    """A stage asked for something that its script does not hold yet."""

    def __init__(self, question: Throw[Any] | Choice[Any]) -> None:
        self.question = question


class OddsTable(Table):
    """Answers from a script, and forks where the script ends."""

    def __init__(self, script: Sequence[Any]) -> None:
        self._script = iter(script)

    def _next(self, question: Throw[T] | Choice[T]) -> T:
        for answer in self._script:
            return answer  # type: ignore[no-any-return]
        raise Fork(question)

    def throw(self, throw: Throw[T]) -> T:
        return self._next(throw)

    def choose(self, choice: Choice[T]) -> T:
        return self._next(choice)


def solve(
    fight: AnyFight,
    measure: Callable[[AnyFight], Result],
    cost: Callable[[Choice[Any], Odds[Result]], Sequence[float] | None] = lambda choice, odds: None,
) -> Odds[Result]:
    """The chance of each `measure` once the fight's stages have all run.

    A choice takes the option of least `cost`, comparing item by item, or its default where the cost is None.
    """
    known: dict[Hashable, Odds[Result]] = {}

    def onward(state: AnyFight) -> Odds[Result]:
        if not state.running:
            return {measure(state): 1.0}
        key = state.key()
        if key not in known:
            known[key] = explore(state, ())
        return known[key]

    def explore(state: AnyFight, script: tuple[Any, ...]) -> Odds[Result]:
        after = state.copy()
        try:
            after.step(OddsTable(script))
        except Fork as fork:
            question = fork.question
        else:
            return onward(after)
        if isinstance(question, Throw):
            mixed: dict[Result, float] = defaultdict(float)
            for answer, weight in question.dice.outcomes:
                for result, chance in explore(state, (*script, answer)).items():
                    mixed[result] += weight * chance
            return dict(mixed)
        best = explore(state, (*script, question.default()))
        if (least := cost(question, best)) is not None:
            for option in question.options():
                odds = explore(state, (*script, option))
                if cheaper(price := cost(question, odds) or (), least):
                    best, least = odds, price
        return best

    return onward(fight)


def cheaper(a: Sequence[float], b: Sequence[float]) -> bool:
    return next((x < y for x, y in zip(a, b, strict=True) if abs(x - y) > TIE), False)

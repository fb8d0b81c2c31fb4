"""Wounds as trees of dice, grown from the real rules as fights come to each branch.

A walk draws exactly the dice that the rule would, so a fight ends the same way whether or not a branch was there.
"""

from collections.abc import Callable, Hashable
from typing import Any

from affray.engine.harm import Harm
from affray.engine.questions import Choice, T, Throw
from affray.engine.table import Table

# Leaves. The commonest come first, and past this many, a rule runs sooner than a tree can be fetched from memory.
_MOST, _MOST_BLIND = 10_000, 60_000


class Knot:
    """One step of a wound, with its tree for each body that has met it."""

    __slots__ = ("blind", "harm", "trees")

    def __init__(self, harm: Harm) -> None:
        self.harm, self.blind = harm, harm.blind
        self.trees: dict[Hashable, Any] = {}


class Fork:
    """A throw. `script` has the results that lead to it."""

    __slots__ = ("after", "draw", "script")

    def __init__(self, draw: Callable[[Callable[[], float]], Any], script: tuple[Any, ...]) -> None:
        self.draw, self.script = draw, script
        self.after: dict[Hashable, Any] = {}


Leaf = tuple[Any, Knot | None, int, int]  # the body, the next step, and the attack throws and hits to count


class _Grower(Table):
    """Answers from a script, then throws on, leaving a fork for each new throw."""

    simulates = True

    def __init__(self, table: Table, random: Callable[[], float], script: tuple[Any, ...], twig: Any, key: Any) -> None:
        self._table, self._random, self._script, self._next = table, random, script, 0
        self.twig, self.key, self.throws, self.hits = twig, key, 0, 0

    def throw(self, throw: Throw[T]) -> T:
        index, self._next = self._next, self._next + 1
        if index == len(self._script):
            fork = self.twig[self.key] = Fork(throw.dice.draw, self._script)
            self.twig, self.key = fork.after, fork.draw(self._random)
            self._script += (self.key,)
        result: T = self._script[index]
        return result

    def choose(self, choice: Choice[T]) -> T:
        return self._table.choose(choice)

    def attacked(self, throws: int, hits: int) -> None:
        self.throws += throws
        self.hits += hits


class Trees:
    """For fights in which everyone keeps the same standing orders."""

    def __init__(self) -> None:
        self._knots: dict[Harm, Knot] = {}
        self._shared: dict[Hashable, Any] = {}  # one of each body and leaf
        self._room = [_MOST, _MOST_BLIND]

    def suffer(self, harm: Harm, body: Any, table: Table, random: Callable[[], float]) -> Any:
        """The body once the whole wound is taken."""
        knot: Knot | None = self._knots.get(harm) or self._knot(harm)
        while knot:
            fork, key = None, None if knot.blind else body
            node = knot.trees.get(key)
            if node is None and self._room[knot.blind] <= 0:
                return Table.suffer(table, knot.harm, body)
            while node.__class__ is Fork:
                fork = node
                key = fork.draw(random)
                node = fork.after.get(key)
            after, knot, throws, hits = node or self._grow(knot, body, fork, key, table, random)
            body = after or body
            if throws:
                table.attacked(throws, hits)
        return body

    def _knot(self, harm: Harm) -> Knot:
        knot = self._knots[harm] = Knot(harm)
        return knot

    def _grow(self, knot: Knot, body: Any, fork: Fork | None, key: Any, table: Table, random: Any) -> Leaf:
        """A tree that has been started is always finished, since it has only so many leaves."""
        self._room[knot.blind] -= 1
        script, twig = ((*fork.script, key), fork.after) if fork else ((), knot.trees)
        grower, shared = _Grower(table, random, script, twig, key), self._shared.setdefault
        after, rest = knot.harm.take(None if knot.blind else body, grower)
        following = self._knots.get(rest) or self._knot(rest) if rest else None
        leaf: Leaf = shared(after, after), following, grower.throws, grower.hits
        grower.twig[grower.key] = shared(leaf, leaf)
        return leaf

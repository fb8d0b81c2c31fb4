"""Wounds as trees of dice, grown from the real rules as fights come to each branch.

A walk draws exactly the dice that the rule would, so a fight ends the same way whether or not a branch was there.
"""

from bisect import bisect
from collections.abc import Hashable, Iterable
from typing import Any, cast

from affray.dice.readings import Dice
from affray.engine.branching import OddsTable, Unanswered
from affray.engine.harm import Harm
from affray.engine.questions import Choice, T, Throw
from affray.engine.table import QuietTable, Table

# Forks and leaves. The commonest come first, and past this many, a rule runs sooner than a tree is fetched from memory.
_MOST, _MOST_BLIND = 12_000, 30_000

Script = tuple[Any, ...]  # the results of a step's throws so far


class Knot:
    """One step of a wound. It has one `tree` if it is blind, and else one for each body that has met it."""

    __slots__ = ("harm", "script", "tree", "trees")

    def __init__(self, harm: Harm, script: Script = (), *, kept: bool = True) -> None:
        self.harm, self.script = harm, script
        self.tree: Any = None
        self.trees: dict[Hashable, Any] | None = {} if kept else None


class Fork:
    """A throw, with what comes `after` each of its results."""

    __slots__ = ("after", "body", "bounds", "harm", "results", "script")

    def __init__(self, harm: Harm, body: Any, script: Script, dice: Dice[Any]) -> None:
        self.harm, self.body, self.script, self.results, self.bounds = harm, body, script, dice.results, dice.bounds
        self.after: list[Any] = [None] * len(dice.results)


Leaf = tuple[Any, Knot | None, int, int]  # the body if it changed, the next step, and the attack throws and hits


class _Scripted(OddsTable):
    """Stops at the first throw that is not in its script."""

    simulates = True

    def __init__(self, script: Script, table: Table) -> None:
        super().__init__(script)
        self.table, self.throws, self.hits = table, 0, 0

    def choose(self, choice: Choice[T]) -> T:
        return self.table.choose(choice)

    def attacked(self, throws: int, hits: int) -> None:
        self.throws += throws
        self.hits += hits


class _Resumed(_Scripted):
    """Throws on where its script ends."""

    def throw(self, throw: Throw[T]) -> T:
        try:
            return super().throw(throw)
        except Unanswered:
            return self.table.throw(throw)

    def attacked(self, throws: int, hits: int) -> None:
        self.table.attacked(throws, hits)


class Trees:
    """For fights in which everyone keeps the same standing orders."""

    def __init__(self) -> None:
        self._knots: dict[Harm, Knot] = {}
        self._shared: dict[Hashable, Any] = {}  # one of each body and leaf
        self._room = [_MOST, _MOST_BLIND]

    def suffer(self, harms: Iterable[Harm], body: Any, table: QuietTable) -> Any:
        """The body once the whole of each wound is taken."""
        random, knots = table.random, self._knots
        throws = hits = 0
        for harm in harms:
            knot: Knot | None = knots.get(harm) or self._knot(harm)
            while knot:
                node = knot.tree
                if not node and knot.trees is not None:
                    node = knot.trees.get(body) or self._plant(knot, body, table)
                if not node:
                    body, rest = knot.harm.take(body, _Resumed(knot.script, table) if knot.script else table)
                    if rest:
                        body = Table.suffer(table, (rest,), body)
                    break
                while node.__class__ is Fork:
                    index = bisect(node.bounds, random())
                    node = node.after[index] or self._grow(node, index, table)
                after, knot, thrown, hit = node
                if after:
                    body = after
                if thrown:
                    throws += thrown
                    hits += hit
        if throws:
            table.attacked(throws, hits)
        return body

    def _knot(self, harm: Harm) -> Knot:
        knot = Knot(harm, kept=not harm.varied)
        if len(self._knots) < _MOST_BLIND:
            self._knots[harm] = knot
        else:
            knot.trees = None
        return knot

    def _plant(self, knot: Knot, body: Any, table: Table) -> Any:
        harm = knot.harm
        if self._room[harm.blind] <= 0 or knot.trees is None:
            return None
        tree = self._node(harm, None if harm.blind else body, (), table)
        if harm.blind:
            knot.tree = tree
        else:
            knot.trees[body] = tree
        return tree

    def _grow(self, fork: Fork, index: int, table: Table) -> Fork | Leaf:
        """A tree that has been started is always finished, since it has only so many leaves."""
        node = fork.after[index] = self._node(fork.harm, fork.body, (*fork.script, fork.results[index]), table)
        return node

    def _node(self, harm: Harm, body: Any, script: Script, table: Table) -> Fork | Leaf:
        self._room[harm.blind] -= 1
        scripted, shared = _Scripted(script, table), self._shared.setdefault
        try:
            after, rest = harm.take(body, scripted)
        except Unanswered as unanswered:
            dice = cast("Throw[Any]", unanswered.question).dice
            return Fork(harm, body, script, dice) if dice.listed() else (None, Knot(harm, script, kept=False), 0, 0)
        knot = self._knots.get(rest) or self._knot(rest) if rest else None
        # Where nothing happens between two steps, the one tree runs on into the other.
        runs_on = knot and knot.harm.blind and not (after or scripted.throws)
        if knot and runs_on and (tree := knot.tree or self._plant(knot, None, table)):
            return cast("Fork | Leaf", tree)
        leaf: Leaf = shared(after, after), knot, scripted.throws, scripted.hits
        return cast("Leaf", shared(leaf, leaf))

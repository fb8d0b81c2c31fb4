"""The risks of a run of attacks on one person, worked backwards from the last, for every body at once.

Risks are arrays with a row for each of `risks` and a column for each body. A node needs only the first so many bodies,
which a pass forwards finds.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from affray.engine.attacks.branching import TIE
from affray.engine.attacks.steps import Steps
from affray.engine.combatant import Combatant
from affray.solve.budget import Budget, OverBudget
from affray.solve.graph import Best, BestChange, Changed, Graph, Mixed, Node, Switched, Taken, Tested, reached_from
from affray.solve.risks import Risks, risks
from affray.solve.states import Index, States, Values

_A_NODE, _A_SIZE, _A_COMPARISON, _A_RANK = 5.0, 1.5, 40.0, 5.0  # microseconds for each node, or each edge
_A_ROW, _A_SUM, _AN_OPTION, _A_RANKED, _A_SORT = 0.008, 0.0045, 0.018, 0.0008, 0.35  # and more for each body
_MOST_BYTES = 600e6

# After freeing a block this large, glibc keeps freed memory for reuse. Otherwise much of a pass is page faults.
np.empty(30_000_000, np.uint8)


def risks_of(
    victim: Combatant, starts: Sequence[tuple[Any, Steps]], later: Steps, graph: Graph, budget: Budget
) -> list[Risks]:
    """For each body to start from, with its own first steps. Then all take the `later` steps."""
    while True:
        states = States(graph.rules, budget)
        roots = [(graph.before(steps, graph.end), states.number(body)) for body, steps in starts]
        passes = _passes(roots, later, states, graph, budget)
        if all(each.complete for each in passes):
            break
        graph.forget_nodes()
    budget.spend(sum([each.work for each in passes]))

    values = np.array([risks(victim, body) for body in states.bodies[: passes[-1].sizes[graph.end]]], float).T
    values = np.ascontiguousarray(values if values[-1].any() else values[:-1])
    for each in reversed(passes[1:]):
        (values,) = each.run(values).values()
    found = passes[0].run(values)
    return [tuple(found[node][:, number].tolist()) for node, number in roots]


def _passes(
    roots: Sequence[tuple[Node, int]], later: Steps, states: States, graph: Graph, budget: Budget
) -> list["_Pass"]:
    sizes: dict[Node, int] = {}
    for node, number in roots:
        sizes[node] = max(sizes.get(node, 0), number + 1)
    # Attacks that are alike share a graph, so each is a pass of its own.
    passes = [_Pass(sizes, states, graph.end, budget)]
    for step in later:
        passes.append(_Pass({graph.before((step,), graph.end): passes[-1].sizes[graph.end]}, states, graph.end, budget))
        budget.require(sum([each.work for each in passes]))
    return passes


class _Pass:
    def __init__(self, roots: dict[Node, int], states: States, end: Node, budget: Budget) -> None:
        self._roots, self._states, self._end, self._budget = list(roots), states, end, budget
        self.sizes = dict(roots)
        self.complete = True  # unless a switch met a result that the graph has no node for
        self.work = 0.0  # the microseconds that `run` will take
        self._uses = Counter(self._roots)  # of each node's risks, so that they are dropped after the last
        self._ranked: set[Node] = set()  # whose bodies will be sorted by risk
        nodes = reached_from(roots)
        budget.spend(_A_SIZE * sum([len(node.onward) for node in nodes]))
        for node in nodes:
            self._plan(node, self.sizes[node])
        self._values: dict[Node, Values] = {}
        self._orders: dict[Node, Index] = {}
        self._ranks: dict[Node, Any] = {}
        self._bytes = 0

    def _plan(self, node: Node, size: int) -> None:
        states, sizes, ways = self._states, self.sizes, len(node.onward)
        needs, used = [size] * ways, node.onward
        if isinstance(node, Changed):
            needs = [states.changes(node.changes, size)[1]]
            self.work += _A_NODE + _A_ROW * size * len(node.changes)
        elif isinstance(node, BestChange):
            needs = [states.changes(changes, size)[1] for changes in node.changes]
            self.work += _A_RANK * ways + _A_RANKED * size * sum(map(len, node.changes))
            used = ()
            if node in self._uses:
                self.work += _A_NODE + _A_ROW * size + _A_SORT * size * (node.end not in self._ranked)
                self._ranked.add(node.end)
                used = (node.end,)
        elif isinstance(node, Tested):
            passing = np.flatnonzero(states.measured(node.test, size))
            needs[0] = int(passing[-1]) + 1 if len(passing) else 1
            self.work += 2 * _A_NODE + _A_SUM * size * 2
        elif isinstance(node, Switched):
            cases = states.measured(node.cases, size)
            self.complete &= int(cases.max()) < ways - 1
            cases = np.minimum(cases, ways - 1)
            needs = [int(np.flatnonzero(cases == case).max(initial=0)) + 1 for case in range(ways)]
            self.work += (2 * _A_NODE + _A_SUM * size) * ways
        elif isinstance(node, Taken):
            to = states.outcomes(node.step, size)[0]
            needs = [int(to.max()) + 1]
            self.work += 2 * _A_NODE + (_A_ROW + _A_SUM) * to.size
        elif isinstance(node, Best):
            self.work += _A_COMPARISON + (_A_SIZE + _AN_OPTION * size) * ways
        else:
            self.work += (_A_SIZE + _A_SUM * size) * ways
        self._uses.update(used)
        for then, need in zip(node.onward, needs, strict=True):
            if need > sizes.get(then, 0):
                sizes[then] = need

    def run(self, at_the_end: Values) -> dict[Node, Values]:
        self._values[self._end] = at_the_end
        found = {root: self._risks(root) for root in self._roots}
        self._ranks.clear()
        return found

    def _risks(self, node: Node) -> Values:
        if node not in self._values:
            self._budget.check()
            self._values[node] = self._work_out(node, self.sizes[node])
            self._bytes += self._values[node].nbytes
            if self._bytes > _MOST_BYTES:
                raise OverBudget
        values = self._values[node]
        self._uses[node] -= 1
        if not self._uses[node]:
            self._bytes -= self._values.pop(node).nbytes
        return values

    def _work_out(self, node: Node, size: int) -> Values:
        states = self._states
        values: Values
        if isinstance(node, Changed):
            after, to = self._risks(node.onward[0]), states.changes(node.changes, size)[0]
            values = np.matmul(node.chances, after.take(to, 1)) if len(to) > 1 else after.take(to[0], 1)
        elif isinstance(node, BestChange):
            after = self._risks(node.end)
            if node.end not in self._orders:
                self._orders[node.end] = order = _safest_first(after)
                self._ranks[node.end] = order.argsort().astype(np.min_scalar_type(len(order)))
            values = after.take(self._orders[node.end].take(self._rank(node)[:size]), 1)
        elif isinstance(node, Tested):
            passed, failed = map(self._risks, node.onward)
            values, both = failed[:, :size].copy(), min(size, passed.shape[1])
            np.copyto(values[:, :both], passed[:, :both], where=states.measured(node.test, both))
        elif isinstance(node, Switched):
            ways = list(map(self._risks, node.onward))
            values = np.empty((len(ways[0]), size))
            for case, way in enumerate(ways):
                both = min(size, way.shape[1])
                np.copyto(values[:, :both], way[:, :both], where=states.measured(node.cases, both) == case)
        elif isinstance(node, Taken):
            to, chances = states.outcomes(node.step, size)
            values = np.einsum("rws,ws->rs", self._risks(node.onward[0]).take(to, 1), chances)
        elif isinstance(node, Mixed):
            values = node.chances[0] * self._risks(node.onward[0])[:, :size]
            for chance, then in zip(node.chances[1:], node.onward[1:], strict=True):
                values += chance * self._risks(then)[:, :size]
        else:
            values = _safest(np.array([self._risks(then)[:, :size] for then in node.onward]))
        return values

    def _rank(self, node: Node) -> Any:
        """With the bodies ranked once, the best change is a minimum of small whole numbers."""
        ranks = self._ranks.get(node)
        if ranks is None:
            assert isinstance(node, BestChange)
            for changes, then in zip(node.changes, node.onward, strict=True):
                to = self._states.changes(changes, self.sizes[node])[0]
                reached = self._rank(then).take(to).min(0) if len(to) > 1 else self._rank(then).take(to[0])
                ranks = reached if ranks is None else np.minimum(ranks, reached)
            self._ranks[node] = ranks
        return ranks


def _safest(options: Values) -> Values:
    """For each body, the risks of the option that is `cheaper` than the others."""
    first = options[:, 0]
    level = first <= first.min(0) + TIE
    for risk in range(1, options.shape[1]):
        next_risk = np.where(level, options[:, risk], np.inf)
        level = next_risk <= next_risk.min(0) + TIE
    safest: Values = np.take_along_axis(options, level.argmax(0)[None, None], 0)[0]
    return safest


def _safest_first(values: Values) -> Index:
    ranks = np.empty(values.shape, np.intp)
    for rank, risk in zip(ranks, values, strict=True):
        order = risk.argsort()
        rank[order] = np.cumsum(np.diff(risk[order], prepend=0) > TIE)
    return np.lexsort(ranks[::-1])

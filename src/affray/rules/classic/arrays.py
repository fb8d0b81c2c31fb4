"""Risks as arrays: one row for each of `risks`, and one column for each state."""

from collections.abc import Iterable
from functools import reduce
from operator import iadd
from typing import Self

import numpy as np
from numpy.typing import NDArray

from affray.engine.branching import TIE
from affray.rules.classic.risks import UNSTUNNED

Index = NDArray[np.intp]
Values = NDArray[np.float64]

# After freeing a block this large, glibc keeps freed memory for reuse. Otherwise a quarter of a sweep is page faults.
np.empty(30_000_000, np.uint8)


class Edges:
    """Where each state leads by chance. A stun on the way wipes the risks that count the unstunned."""

    def __init__(self, to: Index, weights: Values) -> None:
        self._to, self._weights = to, weights

    @classmethod
    def of(cls, edges: list[float], states: int) -> Self:
        """From four numbers for each edge (from, chance, to, stunned), in order of the state that it is from."""
        start, chance, end, stunned = np.array(edges).reshape(-1, 4).T
        start = start.astype(np.intp)
        place = np.arange(len(start)) - np.searchsorted(start, start)
        to = np.zeros((place.max() + 1, states), np.intp)
        to[place, start] = end
        weights = np.zeros((UNSTUNNED.stop, *to.shape))
        weights[:, place, start] = chance
        weights[UNSTUNNED, place, start] *= 1 - stunned
        return cls(to, weights)

    def only_from(self, states: Index) -> "Edges":
        return Edges(self._to.take(states, 1), self._weights.take(states, 2))

    def back(self, values: Values, through: Index | None = None) -> Values:
        """The risks before, from those after. With `through`, each edge leads on to the state that it names."""
        reached = values.take(self._to if through is None else through.take(self._to), 1)
        before: Values = np.einsum("rws,rws->rs", reached, self._weights)
        return before


def mix(parts: Iterable[tuple[float, Values]]) -> Values:
    return reduce(iadd, (chance * values for chance, values in parts))


def improve(held: Values, other: Values) -> None:
    """Take the other's risks wherever they are `cheaper`."""
    gap = other - held
    less, level = gap < -TIE, gap <= TIE
    better = less[-1]
    for risk in range(len(gap) - 2, -1, -1):
        better &= level[risk]
        better |= less[risk]
    gap *= better.astype(float)
    held += gap


def ranking(values: Values) -> Index:
    """The states from least risk to most, by `cheaper`."""
    ranks = np.empty(values.shape, np.intp)
    for rank, risk in zip(ranks, values, strict=True):
        order = risk.argsort()
        rank[order] = np.cumsum(np.diff(risk[order], prepend=0) > TIE)
    return np.lexsort(ranks[::-1])

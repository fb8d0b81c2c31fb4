"""Every line of stats that a wounded person can come to, and the wound rules tabulated over them."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product

import numpy as np

from affray.rules.classic.arrays import Index
from affray.rules.classic.bruises import Bruises, harm_rank
from affray.rules.classic.quick import QUICK_PLANS, quick_order
from affray.rules.classic.wounding import fall
from affray.rules.traveller.upp import PHYSICAL, Stats


class Lines:
    """The lines within `depth` points of `top`. A table gives, for each line, the number of the line it leads to.

    A step that would go deeper leads to line 0, which is harmless: nothing that can happen takes it.
    """

    def __init__(self, top: Stats, depth: int) -> None:
        least = sum(top) - depth
        self.all: list[Stats] = [line for line in product(*(range(n, -1, -1) for n in top)) if sum(line) >= least]
        self.number = {line: i for i, line in enumerate(self.all)}
        self.stats = np.array(self.all)
        self._falls: dict[tuple[int, bool], Index] = {}
        self._landings: dict[tuple[Sequence[int], int, bool], Index] = {}
        self._quick: dict[object, Index] = {}
        self._greedy: dict[tuple[Sequence[int], int, bool], Index] = {}

    def __len__(self) -> int:
        return len(self.all)

    def falls(self, points: int, carries: bool) -> Index:
        """Points falling on each of the three stats. They fall one by one, so only one is tabulated."""
        key = (points, carries)
        if key not in self._falls:
            if points > 1:
                table = np.take_along_axis(self.falls(1, carries), self.falls(points - 1, carries), 1)
            elif points:
                number = self.number.get
                table = np.array([[number(fall(line, stat, 1, carries), 0) for line in self.all] for stat in PHYSICAL])
            else:
                table = np.tile(np.arange(len(self)), (3, 1))
            self._falls[key] = table
        return self._falls[key]

    def landings(self, homes: Sequence[int], points: int, carries: bool) -> Index:
        """A row for each way that the defender can put a piece on one of `homes`."""
        key = (homes, points, carries)
        if key not in self._landings:
            self._landings[key] = np.concatenate([self._landing(stat, points, carries) for stat in homes])
        return self._landings[key]

    def _landing(self, stat: int, points: int, carries: bool) -> Index:
        # Two ways at most, since only two stats can take an excess. Where there is none, it lands as it falls.
        table = np.tile(self.falls(points, False)[stat], (1 + carries, 1))
        land = Bruises((), 0, carries).land
        for i in np.flatnonzero(self.stats[:, stat] < points).tolist() if carries else ():
            ways = [self.number.get(after, 0) for after, _ in land(self.all[i], stat, points)]
            table[0, i], table[1, i] = ways[0], ways[-1]
        return table

    def quick(self, bruises: Bruises) -> Index:
        """`quick_placement` for every line at once."""
        off, order = quick_order(bruises)
        pieces = bruises.pieces
        steps = tuple([(bruises.homes(i), pieces[i] - off[i], bruises.carries) for i in order if pieces[i] > off[i]])
        if steps not in self._quick:
            now = np.tile(np.arange(len(self)), (len(QUICK_PLANS), 1))
            for step in steps:
                now = np.take_along_axis(self._quick_step(*step), now, 1)
            self._quick[steps] = self._least_harm(now).astype(np.min_scalar_type(len(self)))
        return self._quick[steps]

    def _quick_step(self, homes: Sequence[int], points: int, carries: bool) -> Index:
        key = (homes, points, carries)
        if key not in self._greedy:
            spread = self._least_harm(self.landings(homes, points, carries))
            steps = []
            for victim in QUICK_PLANS:
                if victim is None or victim not in homes:
                    steps.append(spread)
                else:
                    given_up = self._least_harm(self.landings((victim,), points, carries))
                    steps.append(np.where((self.stats[:, victim] > 0) | (not carries), given_up, spread))
            self._greedy[key] = np.array(steps)
        return self._greedy[key]

    def _least_harm(self, ways: Index) -> Index:
        least: Index = ways[self._harm[ways].argmin(0), np.arange(len(self))]
        return least

    @cached_property
    def _harm(self) -> Index:
        harms = [harm_rank(line) for line in self.all]
        rank = {harm: i for i, harm in enumerate(sorted(set(harms)))}
        return np.array([rank[harm] for harm in harms])


@lru_cache(maxsize=4)
def lines_under(top: Stats, depth: int) -> Lines:
    return Lines(top, depth)


def count_lines(top: Stats, depth: int) -> int:
    return sum(min(top[2], depth - a - b) + 1 for a in range(top[0] + 1) for b in range(top[1] + 1) if a + b <= depth)

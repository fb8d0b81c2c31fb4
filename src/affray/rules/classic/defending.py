"""The defender's two choices, made for every state at once."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from affray.dice.readings import SIDES, pool
from affray.engine.branching import merged
from affray.engine.forecast import Pulse
from affray.rules.classic.arrays import Index, Values, improve, mix, ranking
from affray.rules.classic.bruises import Bruises, Pips, shave
from affray.rules.classic.lines import Lines


def hands(dice: int) -> Sequence[tuple[Pips, float]]:
    """Each in rising order, with its chance."""
    return pool(("", dice)).outcomes


class Placer:
    """Places bruise dice, given the risks of each state that they may leave. A state is a line in some layer."""

    def __init__(self, lines: Lines, placed: Values, best: bool, pulse: Pulse) -> None:
        self.placed, self._lines, self._best, self._pulse = placed, lines, best, pulse
        self._least: dict[Bruises, NDArray[np.unsignedinteger]] = {}
        if best:
            # With the states ranked once, the best placement is a minimum of small whole numbers.
            self._order = ranking(placed)
            ranks = self._order.argsort().astype(np.min_scalar_type(len(self._order)))
            self._ranks = ranks.reshape(-1, len(lines)).T.copy()

    def choose(self, bruises: Bruises) -> Index:
        """The state that the defender goes to from each."""
        self._pulse()
        if self._best:
            return self._order.take(self._least_rank(bruises).T.ravel())
        layers = np.arange(0, self.placed.shape[1], len(self._lines))[:, None]
        return (layers + self._lines.quick(bruises)).ravel()

    def _least_rank(self, bruises: Bruises) -> NDArray[np.unsignedinteger]:
        if not bruises.pieces:
            return self._ranks
        if bruises not in self._least:
            reached = [
                self._least_rank(bruises.after_first(spent))
                .take(self._lines.landings(bruises.homes(0), bruises.pieces[0] - spent, bruises.carries), 0)
                .min(0)
                for spent in bruises.spends(0, bruises.armor)
            ]
            self._least[bruises] = np.minimum.reduce(reached) if len(reached) > 1 else reached[0]
        return self._least[bruises]


class Reach:
    """The states that some random dice can lead to, numbered so that those which fewer dice reach come first."""

    def __init__(self, starts: Index, dice: int, falls: Callable[[int], Index]) -> None:
        tables = np.stack([falls(pips) for pips in SIDES])
        self.states, self.within = starts, [len(starts)]
        number = np.full(tables.shape[-1], -1)
        number[starts] = np.arange(len(starts))
        for _ in range(dice):
            reached = np.zeros(len(number), bool)
            reached[tables.take(self.states, 2)] = True
            new = np.flatnonzero(reached & (number < 0))
            number[new] = len(self.states) + np.arange(len(new))
            self.states = np.concatenate([self.states, new])
            self.within.append(len(self.states))
        self.steps = [number.take(tables.take(self.states[:size], 2)) for size in self.within[:-1]]


class Spender:
    """Spends armor on the random dice and lets them fall.

    `fallen` holds the risks once they have fallen: by risk, by what the spending leaves, and by state in `reach`.
    """

    def __init__(self, reach: Reach, fallen: Values, pulse: Pulse) -> None:
        self._reach, self._pulse = reach, pulse
        self._dice = len(reach.steps)
        self._falling: dict[Pips, Values] = {(): fallen}
        self._best: dict[Pips, Values] = {}

    def _before(self, dice: Pips) -> Values:
        """Before the last few dice fall."""
        if dice in self._falling:
            return self._falling[dice]
        after, fallen = self._before(dice[:-1]), self._dice - len(dice)
        before: Values
        if dice[-1]:
            on_str, on_dex, on_end = self._reach.steps[fallen][dice[-1] - 1]
            before = after.take(on_str, 2, mode="wrap")
            before += after.take(on_dex, 2, mode="wrap")
            before += after.take(on_end, 2, mode="wrap")
            before *= 1 / 3
        else:
            before = after[:, :, : self._reach.within[fallen]].copy()
        if fallen:
            self._falling[dice] = before
        return before

    def quick(self, armor: int, levels: Index) -> Values:
        """`levels` says which part of `fallen` follows each number of points spent."""
        left = merged(
            ((tuple(sorted(map(int.__sub__, dice, shave(dice, armor)))), min(armor, sum(dice))), chance)
            for dice, chance in hands(self._dice)
        )
        return mix((chance, self._before(dice)[:, levels[spent]]) for (dice, spent), chance in left.items())

    def best(self, levels: Index) -> Values:
        return mix((chance, self._least(dice, levels)[:, 0]) for dice, chance in hands(self._dice))

    def _least(self, dice: Pips, levels: Index) -> Values:
        """By the points spent in bringing the dice down to this. They go one at a time, so hands share the work."""
        if dice not in self._best:
            self._pulse()
            found = self._before(dice).take(levels[: 6 * self._dice - sum(dice) + 1], 1)
            for i, die in enumerate(dice):
                if die and (not i or die > dice[i - 1]):
                    further = self._least((*dice[:i], die - 1, *dice[i + 1 :]), levels)[:, 1:]
                    improve(found[:, : further.shape[1]], further)
            self._best[dice] = found
        return self._best[dice]

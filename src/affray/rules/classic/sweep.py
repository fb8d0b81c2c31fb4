"""The risks of a run of hits on one person, worked backwards from the last, for every line of stats at once.

An array of risks has one row for each of `risks`, and one column for each state. Between hits a state is a body.
During one it is a line of stats in a layer: conscious when the hit came, or already down. A stun changes nothing
that later wounds read, so it needs no state of its own: it wipes the risks that count the unstunned.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from math import comb
from operator import iadd

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from affray.dice.readings import pool
from affray.engine.branching import TIE, Chances, merged
from affray.engine.conditions import DOWN, OUT, STUNNED
from affray.engine.forecast import Pulse
from affray.engine.harm import Harm, suffered
from affray.engine.table import Table
from affray.rules.classic.bodies import Person
from affray.rules.classic.hits import BookHit, DiceHit, Hit, LumpHit
from affray.rules.classic.lines import Index, count_lines, lines_under
from affray.rules.classic.placing import Bruises, Pips, shave
from affray.rules.classic.risks import UNSTUNNED, Risks, risks
from affray.rules.classic.wounding import Falling, Lump, OneStatWound, Place, Wound, past_the_check
from affray.rules.traveller.upp import Stats

Values = NDArray[np.float64]
Throws = Sequence[Chances[Hit | None]]  # what each attack throw may come to; None is a miss

_NOTHING = Bruises((), 0, False)
_AFTER_FALLING = ("check", "checked")


class Edges:
    """Where each state leads by chance, and whether it is stunned on the way."""

    def __init__(self, states: int, edges: Iterable[tuple[int, float, int, bool]]) -> None:
        """Each edge is (from, chance, to, stunned), in order of the state that it is from."""
        start, chance, to, stunned = np.array(list(edges)).T
        start = start.astype(np.intp)
        place = np.arange(len(start)) - np.searchsorted(start, start)
        self.to = np.zeros((place.max() + 1, states), np.intp)
        self.to[place, start] = to
        self.weights = np.zeros((UNSTUNNED.start + 2, *self.to.shape))
        self.weights[:, place, start] = chance
        self.weights[UNSTUNNED, place, start] *= 1 - stunned

    def back(self, values: Values, through: Index | None = None) -> Values:
        """The risks before, from those after. With `through`, each edge leads on to the state that it names."""
        reached = values.take(self.to if through is None else through.take(self.to), 1)
        before: Values = np.einsum("rws,rws->rs", reached, self.weights)
        return before


def _top(body: Person) -> Stats:
    """Passing a Stun Check can raise a stat from 0."""
    return body.stats if body.condition in DOWN else tuple([stat or 1 for stat in body.stats])


def _most(throw: Chances[Hit | None]) -> int:
    """The most points that a throw can take. A defender need not spend armor on random dice."""
    return max((6 * hit.count + max(0, hit.adjustment) for hit in throw if hit), default=0)


def _depths(body: Person, throws: Throws, in_hand: int) -> list[int]:
    """How far below the top the stats can be before each throw, and at the end."""
    top = sum(_top(body))
    depths = [min(top, top - sum(body.stats) + in_hand)]
    for throw in throws:
        depths.append(min(top, depths[-1] + _most(throw)))
    return depths


class Sweep:
    def __init__(self, body: Person, throws: Throws, best: bool, pulse: Pulse, in_hand: int = 0) -> None:
        """`in_hand` is the most that the body may lose before the first throw."""
        self.best, self.pulse = best, pulse
        depths = _depths(body, throws, in_hand)
        self.lines = lines_under(_top(body), depths[-1])
        self.layers = [body] if body.condition in DOWN else [body, replace(body, condition=OUT)]
        self._bodies: list[Person] = []
        self._numbers: dict[tuple[bool, Stats], int] = {}
        self._number(body)
        self._edges: dict[object, Edges] = {}
        self._falls: dict[tuple[int, bool], Index] = {}
        self._quick = cache(self.lines.quick)
        self._one_stat = cache(lambda row, wound: suffered({self._bodies[row]: 1.0}, {wound: 1.0}))
        self._tabulate({type(hit) for throw in throws for hit in throw}, bool(in_hand))

        where = np.array([self._state(body) for body in self._bodies])
        lost = sum(_top(body)) - self.lines.stats.sum(1)[where % len(self.lines)]
        self.values: Values = np.array([risks(body) for body in self._bodies], float).T.copy()
        for throw, depth in zip(reversed(throws), reversed(depths[:-1]), strict=True):
            self._rows = np.flatnonzero(lost <= depth)
            self._starts = where[self._rows]
            self.values[:, self._rows] = self._before(throw)

    def risks(self, body: Person) -> Risks:
        """What the throws hold for the body that the sweep was given, or one that the hit in hand leaves."""
        found = self.values[:, self._numbers[body.condition in DOWN, body.stats]].copy()
        found[UNSTUNNED] *= body.condition != STUNNED
        expected: list[float] = found.tolist()
        return expected

    # Running the rules over every state

    def _number(self, body: Person) -> int:
        key = (body.condition in DOWN, body.stats)
        if key not in self._numbers:
            self._numbers[key] = len(self._bodies)
            stunned = body.condition == STUNNED
            self._bodies.append(self.layers[0].wounded_to(body.stats) if stunned else body)
        return self._numbers[key]

    def _state(self, body: Person) -> int:
        return (len(self.layers) - 1) * (body.condition in DOWN) * len(self.lines) + self.lines.number[body.stats]

    def _tabulate(self, kinds: set[type], in_hand: bool) -> None:
        if LumpHit in kinds:
            self._edges[LumpHit] = self._follow([Lump("", 0)])
        if BookHit in kinds:
            self._edges[BookHit] = self._follow([Place("", _NOTHING, "out")])
        elif DiceHit in kinds or in_hand:
            self._edges[DiceHit] = self._follow([Place("", _NOTHING, at_zero) for at_zero in _AFTER_FALLING])
            self._edges[Falling] = self._follow([Falling("", (), _NOTHING)])

    def _follow(self, wounds: Sequence[Wound]) -> Edges:
        """From each state that each wound can bring about, to a body or to the placing that is still to do."""
        self.pulse()
        size = len(self.layers) * len(self.lines)
        edges, state = [], 0
        for wound in wounds:
            for layer in self.layers:
                for line in self.lines.all:
                    for chance, (body, then) in past_the_check(wound.leaves(layer, line)):
                        if isinstance(then, Place):
                            to = _AFTER_FALLING.index(then.at_zero) * size + self._state(body)
                        else:
                            to = self._number(body)
                        edges.append((state, chance, to, body.condition == STUNNED))
                    state += 1
        return Edges(state, edges)

    def _fall(self, points: int, carries: bool) -> Index:
        key = (points, carries)
        if key not in self._falls:
            table = self.lines.falls(min(points, sum(self.lines.all[0])), carries)
            self._falls[key] = np.hstack([table + layer * len(self.lines) for layer in range(len(self.layers))])
        return self._falls[key]

    # One throw

    def _before(self, throw: Chances[Hit | None]) -> Values:
        before = np.zeros((len(self.values), len(self._rows)))
        harms = merged(
            (harm, chance * weight)
            for hit, chance in throw.items()
            if not isinstance(hit, DiceHit)
            for harm, weight in (_landed(hit) if hit else {None: 1.0}).items()
        )
        before += harms.pop(None, 0.0) * self.values[:, self._rows]
        if LumpHit in self._edges:
            struck = self._edges[LumpHit].back(self.values)
            for lump, chance in harms.items():
                assert isinstance(lump, Lump)
                before += chance / 3 * struck.take(self._fall(lump.points, True)[:, self._starts], 1).sum(1)
        elif harms:
            before += self._book_wounds(harms)
        if hits := {hit: chance for hit, chance in throw.items() if isinstance(hit, DiceHit)}:
            placed = self._edges[DiceHit].back(self.values)
            choose = self._chooser(placed)
            for hit, chance in hits.items():
                before += chance * self._dice_hit(hit, placed, choose)
        return before

    def _book_wounds(self, harms: Chances[Harm | None]) -> Values:
        placed = self._edges[BookHit].back(self.values)
        choose = self._chooser(placed)
        before = np.zeros((len(self.values), len(self._rows)))
        columns: dict[bool, list[int]] = defaultdict(list)  # which wound it is turns only on first blood
        for column, row in enumerate(self._rows.tolist()):
            columns[self._bodies[row].blooded].append(column)
        for alike in columns.values():
            rows, body = self._rows[alike].tolist(), self._bodies[self._rows[alike[0]]]
            wounds = merged((harm.take(body, Table())[1], chance) for harm, chance in harms.items() if harm)
            starts, mixed = self._starts[alike], np.zeros((len(self.values), len(alike)))
            for wound, chance in wounds.items():
                self.pulse()
                if isinstance(wound, Place):
                    mixed += chance * placed.take(choose(wound.bruises).take(starts), 1)
                    continue
                assert isinstance(wound, OneStatWound)
                edges = (
                    (i, weight, self._number(after), False)
                    for i, row in enumerate(rows)
                    for after, weight in self._one_stat(row, wound).items()
                )
                mixed += chance * Edges(len(rows), edges).back(self.values)
            before[:, alike] = mixed
        return before

    def _chooser(self, placed: Values) -> Callable[[Bruises], Index]:
        """For some dice to place, the state that the defender goes to from each."""
        size = len(self.lines)
        if not self.best:
            layers = np.arange(0, placed.shape[1], size)[:, None]
            return lambda bruises: (layers + self._quick(bruises)).ravel()
        order = _ranking(placed)
        # Lines come first, so that a step moves every layer's rank in one piece.
        ranks = order.argsort().astype(np.min_scalar_type(len(order))).reshape(-1, size).T.copy()
        landings = cache(self.lines.landings)

        @cache
        def least(bruises: Bruises) -> NDArray[np.unsignedinteger]:
            if not bruises.pieces:
                return ranks
            self.pulse()
            found: NDArray[np.unsignedinteger] | None = None
            for spent in bruises.spends(0, bruises.armor):
                ways = landings(bruises.homes(0), bruises.pieces[0] - spent, bruises.carries)
                reached = least(bruises.after_first(spent)).take(ways, 0).min(0)
                found = reached if found is None else np.minimum(found, reached)
            assert found is not None
            return found

        return lambda bruises: order.take(least(bruises).T.ravel())

    def _dice_hit(self, hit: DiceHit, placed: Values, choose: Callable[[Bruises], Index]) -> Values:
        armor = max(0, -hit.adjustment)
        spendable = range(min(armor, 6 * hit.random) + 1)

        def bruised(dice: Pips, spent: int) -> Bruises:
            return Bruises(dice, max(hit.adjustment + spent, -sum(dice)), hit.carries)

        def fallen(bruises: Bruises) -> Values:
            self.pulse()
            return self._edges[Falling].back(placed, choose(bruises))

        hands = _hands(hit.count - hit.random)
        if not hit.random:
            return _mix((chance, placed.take(choose(bruised(dice, 0)).take(self._starts), 1)) for dice, chance in hands)
        if self.best and armor:
            return _mix(
                (chance, self._best_spending(hit, [bruised(dice, spent) for spent in spendable], fallen))
                for dice, chance in hands
            )
        # The spending does not turn on the bruise dice, so those are averaged out first.
        by_spent = [
            _mix((chance, fallen(bruised(dice, spent))) for dice, chance in hands)
            for spent in spendable[min(armor, hit.random) :]
        ]
        falling = self._falling(np.stack(by_spent, 1), hit.carries)
        left = merged(
            (
                (
                    tuple(sorted(die - off for die, off in zip(dice, shave(dice, armor), strict=True))),
                    min(armor, sum(dice)),
                ),
                chance,
            )
            for dice, chance in _hands(hit.random)
        )
        return _mix(
            (chance, falling(dice)[:, spent - min(armor, hit.random)]) for (dice, spent), chance in left.items()
        )

    def _falling(self, fallen: Values, carries: bool) -> Callable[[Pips], Values]:
        """For some random dice in rising order, the risks before they fall."""

        def one_more(after: Values, ways: Index) -> Values:
            before: Values = after.take(ways[0], 2)
            before += after.take(ways[1], 2)
            before += after.take(ways[2], 2)
            before *= 1 / 3
            return before

        @cache
        def from_anywhere(dice: Pips) -> Values:
            return one_more(from_anywhere(dice[:-1]), self._fall(dice[-1], carries)) if any(dice) else fallen

        starting = cache(lambda die: self._fall(die, carries)[:, self._starts])
        return lambda dice: one_more(from_anywhere(dice[:-1]), starting(dice[-1]))

    def _best_spending(self, hit: DiceHit, by_spent: list[Bruises], fallen: Callable[[Bruises], Values]) -> Values:
        """For one hand of bruise dice. Points are spent one at a time, so that hands of random dice share the work."""
        distinct = list(dict.fromkeys(by_spent))
        levels = np.array([distinct.index(bruises) for bruises in by_spent])
        falling = self._falling(np.stack([fallen(bruises) for bruises in distinct], 1), hit.carries)

        @cache
        def best(dice: Pips) -> Values:
            """By the points spent so far in bringing the dice down to this."""
            self.pulse()
            found = falling(dice).take(levels[: 6 * hit.random - sum(dice) + 1], 1)
            for i, die in enumerate(dice):
                if die and (not i or die > dice[i - 1]):
                    further = best((*dice[:i], die - 1, *dice[i + 1 :]))[:, 1:]
                    _improve(found[:, : further.shape[1]], further)
            return found

        mixed = _mix((chance, best(dice)[:, 0]) for dice, chance in _hands(hit.random))
        best.cache_clear()
        return mixed


def _landed(hit: Hit) -> dict[Harm | None, float]:
    return merged((hit.landed(thrown), chance) for thrown, chance in hit.dice().outcomes)


def _hands(dice: int) -> Sequence[tuple[Pips, float]]:
    return pool(("", dice)).outcomes


def _mix(parts: Iterable[tuple[float, Values]]) -> Values:
    return reduce(iadd, (chance * values for chance, values in parts))


def _improve(held: Values, other: Values) -> None:
    """`cheaper`, for every state at once."""
    gap = other - held
    less, level = gap < -TIE, gap <= TIE
    better = less[-1]
    for risk in range(len(gap) - 2, -1, -1):
        better &= level[risk]
        better |= less[risk]
    gap *= better
    held += gap


def _ranking(values: Values) -> Index:
    """The states from least risk to most, by `cheaper`."""
    ranks = np.empty(values.shape, np.intp)
    for rank, risk in zip(ranks, values, strict=True):
        order = risk.argsort()
        rank[order] = np.cumsum(np.diff(risk[order], prepend=0) > TIE)
    return np.lexsort(ranks[::-1])


def work(body: Person, throws: Throws, best: bool, in_hand: int = 0) -> float:
    """Roughly the seconds that a sweep takes, from counts of its steps. `benchmarks/odds.py` checks the rates."""
    *depths, deepest = _depths(body, throws, in_hand)
    lines = count_lines(_top(body), deepest)
    seconds = lines * 6e-5
    one_stat = 0
    for throw, depth in zip(throws, depths, strict=True):
        rows = count_lines(_top(body), depth)
        for hit in throw:
            if isinstance(hit, DiceHit):
                bruise, armor = comb(hit.count - hit.random + 5, 5), max(0, -hit.adjustment)
                levels = min(armor, 6 * hit.random) + 1
                nodes = comb(hit.random + 6, 6) * (bruise if best and armor else 1) * bool(hit.random)
                seconds += bruise * levels * (5e-5 + lines * (1.5e-7 if hit.random else 8e-8))
                seconds += nodes * (5e-5 + levels * (rows * 5e-8 + lines * 1e-8))
            elif isinstance(hit, BookHit):
                ordered = min(hit.in_order, hit.count)
                seconds += 6**ordered * comb(hit.count - ordered + 5, 5) * (6e-5 + lines * 6e-8)
                one_stat = max(one_stat, rows * 5 * hit.count * bool(hit.one_stat))
    return seconds + one_stat * 8e-5

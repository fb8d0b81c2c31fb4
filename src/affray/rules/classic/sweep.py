"""The risks of a run of hits on one person, worked backwards from the last, for every line of stats at once.

Between hits a state is a body. During one it is a line of stats in a layer: conscious when the hit came, or
already down. A stun changes nothing that later wounds read, so it needs no state of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import comb

import numpy as np
from msgspec.structs import replace

from affray.engine.branching import Chances, branches, merged
from affray.engine.conditions import DOWN, OUT, STUNNED
from affray.engine.forecast import Pulse
from affray.engine.harm import Harm
from affray.engine.table import Table
from affray.rules.classic.arrays import Edges, Index, Values, mix
from affray.rules.classic.bodies import Person
from affray.rules.classic.bruises import Bruises, Pips
from affray.rules.classic.defending import Placer, Reach, Spender, hands
from affray.rules.classic.hits import BookHit, DiceHit, Hit, LumpHit
from affray.rules.classic.lines import count_lines, lines_under
from affray.rules.classic.risks import UNSTUNNED, Risks, risks
from affray.rules.classic.wounding import Falling, Lump, OneStatWound, Place, Wound, past_the_check
from affray.rules.traveller.upp import Stats

Throws = Sequence[Chances[Hit | None]]  # what each attack throw may come to; None is a miss

_ROWS_IN_CACHE = 1500  # past this, the arrays outgrow the processor's cache and each step is slower
_NOTHING = Bruises((), 0, False)
_AFTER_FALLING = ("check", "checked")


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
        self._one_stat: dict[tuple[int, Harm], list[tuple[float, int]]] = {}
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
        edges: list[float] = []
        state = 0
        for wound in wounds:
            for layer in self.layers:
                for line in self.lines.all:
                    for chance, (body, then) in past_the_check(wound.leaves(layer, line)):
                        if isinstance(then, Place):
                            to = _AFTER_FALLING.index(then.at_zero) * size + self._state(body)
                        else:
                            to = self._number(body)
                        edges += state, chance, to, body.condition == STUNNED
                    state += 1
        return Edges.of(edges, state)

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
            placer = Placer(self.lines, self._edges[DiceHit].back(self.values), self.best, self.pulse)
            for hit, chance in hits.items():
                before += chance * self._dice_hit(hit, placer)
        return before

    def _book_wounds(self, harms: Chances[Harm | None]) -> Values:
        placer = Placer(self.lines, self._edges[BookHit].back(self.values), self.best, self.pulse)
        before = np.zeros((len(self.values), len(self._rows)))
        columns: dict[bool, list[int]] = defaultdict(list)  # which wound it is turns only on first blood
        for column, row in enumerate(self._rows.tolist()):
            columns[self._bodies[row].blooded].append(column)
        for alike in columns.values():
            rows, body = self._rows[alike].tolist(), self._bodies[self._rows[alike[0]]]
            wounds = merged((harm.take(body, Table())[1], chance) for harm, chance in harms.items() if harm)
            starts, mixed = self._starts[alike], np.zeros((len(self.values), len(alike)))
            for wound, chance in wounds.items():
                assert isinstance(wound, Place | OneStatWound)
                if isinstance(wound, Place):
                    mixed += chance * self._placed(placer, wound.bruises, starts)
                else:
                    mixed += chance * self._one_stat_wound(wound, rows).back(self.values)
            before[:, alike] = mixed
        return before

    def _one_stat_wound(self, wound: OneStatWound, rows: list[int]) -> Edges:
        edges: list[float] = []
        for i, row in enumerate(rows):
            self.pulse()
            if (row, wound) not in self._one_stat:
                bodies = branches(partial(wound.take, self._bodies[row]))
                self._one_stat[row, wound] = [(chance, self._number(body)) for (body, _), chance in bodies.items()]
            for chance, to in self._one_stat[row, wound]:
                edges += i, chance, to, False
        return Edges.of(edges, len(rows))

    def _dice_hit(self, hit: DiceHit, placer: Placer) -> Values:
        def left(dice: Pips, spent: int) -> Bruises:
            return Bruises(dice, max(hit.adjustment + spent, -sum(dice)), hit.carries)

        bruise_hands = hands(hit.count - hit.random)
        if not hit.random:
            return mix((p, self._placed(placer, left(dice, 0), self._starts)) for dice, p in bruise_hands)
        reach = Reach(self._starts, hit.random, partial(self._fall, carries=hit.carries))
        edges = self._edges[Falling].only_from(reach.states)
        armor = max(0, -hit.adjustment)
        spendable = range(min(armor, 6 * hit.random) + 1)

        def fallen(bruises: Bruises) -> Values:
            return edges.back(placer.placed, placer.choose(bruises))

        def best_spending(dice: Pips) -> Values:
            by_spent = [left(dice, spent) for spent in spendable]
            distinct = list(dict.fromkeys(by_spent))
            spender = Spender(reach, np.stack([fallen(bruises) for bruises in distinct], 1), self.pulse)
            return spender.best(np.array([distinct.index(bruises) for bruises in by_spent]))

        if self.best and armor:
            return mix((chance, best_spending(dice)) for dice, chance in bruise_hands)
        # This spending does not turn on the bruise dice, so they are averaged out first.
        least = min(armor, hit.random)
        mixed = [mix((p, fallen(left(dice, spent))) for dice, p in bruise_hands) for spent in spendable[least:]]
        return Spender(reach, np.stack(mixed, 1), self.pulse).quick(armor, np.array(spendable) - least)

    @staticmethod
    def _placed(placer: Placer, bruises: Bruises, starts: Index) -> Values:
        return placer.placed.take(placer.choose(bruises).take(starts), 1)


def _landed(hit: Hit) -> dict[Harm | None, float]:
    return merged((hit.landed(thrown), chance) for thrown, chance in hit.dice().outcomes)


def work(body: Person, throws: Throws, best: bool, in_hand: int = 0) -> float:
    """Roughly the seconds that a sweep takes, from counts of its steps. `benchmarks/odds.py` checks the rates."""
    top = _top(body)
    *depths, deepest = _depths(body, throws, in_hand)
    lines = count_lines(top, deepest)
    seconds, one_stat = lines * 3e-5, 0
    for throw, depth in zip(throws, depths, strict=True):
        rows = count_lines(top, depth)
        for hit in throw:
            if isinstance(hit, DiceHit):
                bruises, armor = comb(hit.count - hit.random + 5, 5), max(0, -hit.adjustment)
                levels = min(armor, 6 * hit.random) + 1
                placings = bruises * min(levels, 6 * (hit.count - hit.random) + 1)
                seconds += placings * (6e-5 + lines * (5e-8 if armor else 3e-8))
                nodes = comb(hit.random + 6, 6) * (bruises if best and armor else 1) * bool(hit.random)
                seconds += nodes * (5e-5 + levels * rows * (4e-8 if rows < _ROWS_IN_CACHE else 1.1e-7))
            elif isinstance(hit, BookHit):
                ordered = min(hit.in_order, hit.count)
                seconds += 6**ordered * comb(hit.count - ordered + 5, 5) * (4e-5 + lines * 6e-8)
                one_stat = max(one_stat, rows * 5 * hit.count * bool(hit.one_stat))
    return seconds + one_stat * 7e-5

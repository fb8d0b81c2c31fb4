"""The defender's choices: spending armor points and placing dice."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from affray.engine.questions import Choice
from affray.engine.words import Words
from affray.errors import Illegal, Malformed
from affray.names import counted, plain_minus
from affray.rules.traveller.healing import STAT_NAMES, read_stat, stats_after
from affray.rules.traveller.upp import DEX, END, NAMES, PHYSICAL, Stats, spell
from affray.rules.traveller.wounds import take
from affray.values import Value

Pips = tuple[int, ...]
Path = tuple[int, ...]  # the stat that a die goes on, then any that its excess goes to


def shave(dice: Pips, points: int) -> Pips:
    """Points off each die, always from the highest, since small dice are the easiest to place."""
    left = list(dice)
    for _ in range(min(points, sum(dice))):
        left[left.index(max(left))] -= 1
    return tuple([die - rest for die, rest in zip(dice, left, strict=True)])


class Spending(Choice[Pips]):
    """Armor points off each random die. The option is the points taken off each."""

    kind = "defense"
    hint = "the points off each random die, such as 0 4"

    def __init__(self, who: str, random: Pips, bruise: Pips, points: int, carries: bool, label: Words) -> None:
        self.who, self.random, self.bruise, self.points = who, random, bruise, points
        self.carries, self.label = carries, label

    def prompt(self) -> Words:
        later = f"; bruise dice {_pips(self.bruise)} come after" if self.bruise else ""
        spend = (counted(self.points, "armor point"), _pips(self.random), later, _carrying(self.carries))
        return ("{@} may spend {} on random dice {}{}{} ({})", self.who, *spend, self.label)

    def topic(self) -> Words:
        return ("spending armor on {}", self.label)

    def options(self) -> Iterator[Pips]:
        return _spends(self.random, self.points)

    def default(self) -> Pips:
        """Every point that they can take, since the defender cannot steer these dice."""
        return shave(self.random, self.points)

    def read(self, text: str) -> Pips:
        if not re.fullmatch(r"\d{1,2}([\s,]+\d{1,2})*", text.strip()):
            raise Malformed(f"Type {self.hint}.")
        off = tuple(map(int, re.findall(r"\d+", text)))
        if off == (0,):
            return (0,) * len(self.random)
        if len(off) != len(self.random):
            raise Malformed(f"Type one number for each random die: {len(self.random)} in all.")
        for points, die in zip(off, self.random, strict=True):
            if points > die:
                raise Illegal(f"A die showing {die} cannot lose {points}.")
        if sum(off) > self.points:
            raise Illegal(f"That is {sum(off)} points, and there are {self.points}.")
        return off

    def spell(self, option: Pips) -> str:
        return _pips(option)

    def describe(self, option: Pips) -> str:
        spent = [f"{points} off the {die}" for points, die in zip(option, self.random, strict=True) if points]
        return ", ".join(spent) or "nothing off"


def _spends(dice: Pips, points: int) -> Iterator[Pips]:
    if not dice:
        yield ()
        return
    for off in range(min(dice[0], points) + 1):
        for rest in _spends(dice[1:], points - off):
            yield (off, *rest)


class Bruises(Value, frozen=True):
    """Dice for the defender to place whole."""

    dice: Pips
    adjustment: int  # below 0, armor points to spend on them; above, that many single points
    carries: bool  # what a stat cannot take goes on to another
    in_order: int = 0  # 3 if the first dice must go to STR, DEX and END in turn; 2 once the first has

    @property
    def pieces(self) -> Pips:
        return self.dice + (1,) * max(0, self.adjustment)

    @property
    def armor(self) -> int:
        return min(max(0, -self.adjustment), sum(self.dice))

    def homes(self, index: int) -> Sequence[int]:
        return (len(PHYSICAL) - self.in_order + index,) if index < min(self.in_order, len(self.dice)) else PHYSICAL

    def spends(self, index: int, armor: int) -> range:
        """The armor points that may come off a piece, so that none is left unspent."""
        return range(max(0, armor - sum(self.dice[index + 1 :])), min(armor, self.pieces[index]) + 1)

    def after_first(self, spent: int) -> "Bruises":
        """What is left once the first piece is placed, with so much armor spent on it."""
        if not self.dice:
            return Bruises((), self.adjustment - 1, self.carries)
        adjustment = self.adjustment if self.adjustment > 0 else spent - self.armor
        return Bruises(self.dice[1:], adjustment, self.carries, max(0, self.in_order - 1))

    def land(self, stats: Stats, stat: int, points: int) -> Iterator[tuple[Stats, Path]]:
        """Every way that points put on a stat can end up."""
        stats, excess = take(stats, stat, points)
        if not (self.carries and excess and any(stats)):
            yield stats, (stat,)
            return
        for other in PHYSICAL:
            if stats[other]:
                for after, path in self.land(stats, other, excess):
                    yield after, (stat, *path)


class Placement(Value, frozen=True):
    after: Stats
    off: Pips  # armor points spent on each piece
    paths: tuple[Path, ...]


def placements(stats: Stats, bruises: Bruises, floor: Stats = (0, 0, 0)) -> Iterator[Placement]:
    """One placement for each line of stats that can result, ignoring those that dip below `floor`.

    Taking the pieces in the order thrown loses nothing: with carrying, any order reaches the same lines.
    """
    pieces = bruises.pieces
    seen = set()

    def onward(stats: Stats, armor: int, off: Pips, paths: tuple[Path, ...]) -> Iterator[Placement]:
        index = len(off)
        if (index, stats, armor) in seen or any(now < least for now, least in zip(stats, floor, strict=True)):
            return
        seen.add((index, stats, armor))
        if index == len(pieces):
            yield Placement(stats, off, paths)
            return
        for spent in bruises.spends(index, armor):
            for stat in bruises.homes(index):
                for after, path in bruises.land(stats, stat, pieces[index] - spent):
                    yield from onward(after, armor - spent, (*off, spent), (*paths, path))

    return onward(stats, bruises.armor, (), ())


@cache
def harm_rank(stats: Stats) -> tuple[int, ...]:
    """Lower is better: fewest stats at zero, END kept for a Stun Check, most points, no stat near zero."""
    zeros = stats.count(0)
    return zeros, -stats[END] if zeros == 1 else 0, -sum(stats), -min(stats), -stats[END], -stats[DEX]


QUICK_PLANS = (None, *PHYSICAL)  # the stat given up, if any


def quick_order(bruises: Bruises) -> tuple[Pips, list[int]]:
    """The armor points off each piece, and the order to place them in: those with no say first, then the largest."""
    pieces = bruises.pieces
    off = shave(bruises.dice, bruises.armor) + (0,) * (len(pieces) - len(bruises.dice))
    return off, sorted(range(len(pieces)), key=lambda i: (len(bruises.homes(i)), off[i] - pieces[i]))


Step = tuple[Sequence[int], int, bool]  # a piece's homes, its points after armor, and whether they carry


def _quick_steps(bruises: Bruises) -> list[Step]:
    off, order = quick_order(bruises)
    return [(bruises.homes(i), bruises.pieces[i] - off[i], bruises.carries) for i in order]


def _quick_way(stats: Stats, step: Step, victim: int | None) -> tuple[Stats, Path]:
    """Where a plan puts one piece."""
    homes, points, carries = step
    if victim is not None and victim in homes and (stats[victim] or not carries):
        homes = (victim,)
    ways = [way for stat in homes for way in Bruises((), 0, carries).land(stats, stat, points)]
    return min(ways, key=lambda way: (harm_rank(way[0]), len(way[1]))) if len(ways) > 1 else ways[0]


@lru_cache(maxsize=1 << 16)
def quick_placement(stats: Stats, bruises: Bruises) -> Placement:
    """The best of four plans: spread the dice, or give up one of the three stats to them."""
    off, order = quick_order(bruises)
    plans = []
    for victim in QUICK_PLANS:
        now = stats
        placed: list[Path] = [()] * len(order)
        for index, step in zip(order, _quick_steps(bruises), strict=True):
            now, placed[index] = _quick_way(now, step, victim)
        plans.append(Placement(now, off, tuple(placed)))
    return min(plans, key=lambda plan: harm_rank(plan.after))


class _Run(dict[Stats, Stats]):
    """Where some pieces that are alike take each line of stats under one plan, filled in as it is asked."""

    def __init__(self, step: Step, times: int, victim: int | None) -> None:
        self._step, self._victim = step, victim
        self._halves = [_run(step, n, victim) for n in (times // 2, times - times // 2)] if times > 1 else None

    def __missing__(self, stats: Stats) -> Stats:
        if self._halves:
            after = self._halves[1][self._halves[0][stats]]
        else:
            after = _shared(_quick_way(stats, self._step, self._victim)[0])
        self[_shared(stats)] = after
        return after


_run = cache(_Run)


@cache
def _shared(stats: Stats) -> Stats:
    """One object for each line, which keeps the runs small."""
    return stats


@lru_cache(maxsize=1 << 13)
def _quick_runs(bruises: Bruises) -> list[list[_Run]]:
    runs = [(step, len(list(alike))) for step, alike in groupby(_quick_steps(bruises)) if step[1]]
    return [[_run(step, times, victim) for step, times in runs] for victim in QUICK_PLANS]


def quick_line(stats: Stats, bruises: Bruises) -> Stats:
    """What `quick_placement` leaves, without its working."""
    ends = []
    for runs in _quick_runs(bruises):
        now = stats
        for run in runs:
            now = run[now]
        ends.append(now)
    return min(ends, key=harm_rank)


class Placing(Choice[Placement]):
    kind = "defense"
    hint = "a stat for each die (dex dex-4 str: -4 spends armor, dex>end steers an excess), or the stats afterwards"

    def __init__(self, who: str, stats: Stats, bruises: Bruises, label: Words) -> None:
        self.who, self.stats, self.bruises, self.label = who, stats, bruises, label

    def prompt(self) -> Words:
        bruises = self.bruises
        parts = [f"dice {_pips(bruises.dice)}"] if bruises.dice else []
        if bruises.adjustment > 0:
            parts.append(counted(bruises.adjustment, "single point"))
        what = " and ".join(parts) + (f", less {counted(bruises.armor, 'armor point')}" if bruises.armor else "")
        order = "; the first three go to STR, DEX and END" if bruises.in_order else ""
        return (
            "{@} ({}) places {}{}{} ({})",
            self.who,
            spell(self.stats),
            what,
            order,
            _carrying(bruises.carries),
            self.label,
        )

    def topic(self) -> Words:
        return ("placing {}", self.label)

    def options(self) -> Iterator[Placement]:
        return placements(self.stats, self.bruises)

    def forced(self) -> bool:
        fatal = self.bruises.carries and sum(self.bruises.pieces) - self.bruises.armor >= sum(self.stats)
        return fatal or super().forced()

    def default(self) -> Placement:
        return quick_placement(self.stats, self.bruises)

    def read(self, text: str) -> Placement:
        if (after := stats_after(text)) is None:
            return self._read_plan(text)
        for placement in placements(self.stats, self.bruises, after):
            if placement.after == after:
                return placement
        raise Illegal(f"No way of placing these dice makes {spell(self.stats)} into {spell(after)}.")

    def _read_plan(self, text: str) -> Placement:
        bruises, pieces = self.bruises, self.bruises.pieces
        words = re.sub(r"\s*([->])\s*", r"\1", plain_minus(text).replace(",", " ")).split()
        terms = [re.fullmatch(r"([a-zA-Z>]+)(?:-(\d))?", word) for word in words]
        if not terms or not all(terms):
            raise Malformed(f"Type {self.hint}.")
        if len(terms) > len(pieces):
            raise Malformed(f"That names {len(terms)} stats, for {len(pieces)} dice and points.")
        wanted = [tuple(map(read_stat, term[1].split(">"))) for term in terms if term]
        wanted += wanted[-1:] * (len(pieces) - len(wanted))
        off = self._armor_off([int(term[2] or 0) for term in terms if term])
        stats, paths = self.stats, []
        for index, want in enumerate(wanted):
            if want[0] not in bruises.homes(index):
                raise Illegal(f"Die {index + 1} must go to {NAMES[index]}.")
            ways = list(bruises.land(stats, want[0], pieces[index] - off[index]))
            steered = [way for way in ways if way[1][: len(want)] == want[: len(way[1])]]
            stats, path = min(steered or ways, key=lambda way: harm_rank(way[0]))
            paths.append(path)
        return Placement(stats, off, tuple(paths))

    def _armor_off(self, asked: list[int]) -> Pips:
        """The points asked for, and any left over off the highest dice."""
        dice, armor = self.bruises.dice, self.bruises.armor
        asked += [0] * (len(self.bruises.pieces) - len(asked))
        if sum(asked) > armor:
            raise Illegal(f"That is {sum(asked)} armor points, and there are {armor}.")
        for points, die in zip(asked, dice, strict=False):
            if points > die:
                raise Illegal(f"A die showing {die} cannot lose {points}.")
        more = shave(tuple(die - points for die, points in zip(dice, asked, strict=False)), armor - sum(asked))
        return (*(a + b for a, b in zip(asked, more, strict=False)), *asked[len(dice) :])

    def spell(self, option: Placement) -> str:
        return f"={spell(option.after)}"

    def describe(self, option: Placement) -> str:
        return f"{self.working(option)}, leaving {spell(option.after)}"

    def working(self, option: Placement) -> str:
        parts, points = [], []
        for index, (piece, off, path) in enumerate(zip(self.bruises.pieces, option.off, option.paths, strict=True)):
            where = " then ".join(NAMES[stat] for stat in path)
            if index >= len(self.bruises.dice):
                points.append(NAMES[path[-1]])
            else:
                parts.append(f"{piece} stopped" if off == piece else f"{piece}{f'-{off}' if off else ''} on {where}")
        parts += [f"{counted(points.count(name), 'point')} on {name}" for name in dict.fromkeys(points)]
        return ", ".join(parts)

    def completions(self) -> Sequence[str]:
        return [name.lower() for name in STAT_NAMES]


def _pips(dice: Pips) -> str:
    return " ".join(map(str, dice))


def _carrying(carries: bool) -> str:
    return "; damage carries over" if carries else ""

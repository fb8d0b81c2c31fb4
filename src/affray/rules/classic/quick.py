"""The quick defense: where each die goes when nobody weighs the odds."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import groupby

from affray.rules.classic.bruises import Bruises, Path, Pips, Placement, harm_rank, shave
from affray.rules.traveller.upp import PHYSICAL, Stats

QUICK_PLANS = (None, *PHYSICAL)  # the stat given up, if any
_GRADE_BASE = 100  # more than any part of a `harm_rank` can vary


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


class _Grades(dict[Stats, int]):
    """Each line of stats as one number, lower for less harm. Numbers keep the runs small."""

    def __init__(self) -> None:
        self.lines: dict[int, Stats] = {}

    def __missing__(self, stats: Stats) -> int:
        grade = reduce(lambda grade, part: grade * _GRADE_BASE + part, harm_rank(stats))
        self.lines[grade] = stats  # first, since another thread may use the grade as soon as it can be found
        self[stats] = grade
        return grade


_GRADES = _Grades()


class _Run(dict[int, int]):
    """Where some pieces that are alike take each line of stats under one plan, filled in as it is asked."""

    def __init__(self, step: Step, times: int, victim: int | None) -> None:
        self._step, self._victim = step, victim
        self._halves = [_run(step, n, victim) for n in (times // 2, times - times // 2)] if times > 1 else None

    def __missing__(self, grade: int) -> int:
        if self._halves:
            after = self._halves[1][self._halves[0][grade]]
        else:
            after = _GRADES[_quick_way(_GRADES.lines[grade], self._step, self._victim)[0]]
        self[grade] = after
        return after


_run = cache(_Run)


@lru_cache(maxsize=1 << 13)
def _quick_runs(bruises: Bruises) -> Sequence[Sequence[_Run]]:
    return _runs_of(tuple([step for step in _quick_steps(bruises) if step[1]]))


@lru_cache(maxsize=1 << 12)
def _runs_of(steps: tuple[Step, ...]) -> Sequence[Sequence[_Run]]:
    if not steps:
        return ()
    runs = [(step, len(list(alike))) for step, alike in groupby(steps)]
    # Pieces that all go on one stat and stop there are as good as one.
    loose = all(homes == PHYSICAL and not carries for homes, _, carries in steps)
    heaped = [((PHYSICAL, sum([points for _, points, _ in steps]), False), 1)] if loose else runs
    return tuple(
        tuple([_run(step, times, victim) for step, times in (runs if victim is None else heaped)])
        for victim in QUICK_PLANS
    )


def quick_line(stats: Stats, bruises: Bruises) -> Stats:
    """What `quick_placement` leaves, without its working."""
    if not (plans := _quick_runs(bruises)):
        return stats
    start, ends = _GRADES[stats], []
    for runs in plans:
        now = start
        for run in runs:
            now = run[now]
        ends.append(now)
    return _GRADES.lines[min(ends)]

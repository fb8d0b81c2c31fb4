"""Shortest ways across a map. Costs are in half squares."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from affray.ground.footing import DIAGONAL, NOTHING, STRAIGHT, Crossed, Step
from affray.ground.geometry import Square
from affray.ground.survey import Survey

Way = tuple[Step, ...]  # each step's cost is the total so far; the first is the start
Squares = frozenset[Square]
NOWHERE: Squares = frozenset()

_FAR = 10**9
_DOOR_DETOUR = 6 * STRAIGHT  # how far someone goes round sooner than open a door


def outward(survey: Survey, start: Square, opened: Crossed, barred: Collection[Square]) -> Iterator[tuple[Square, int]]:
    """Every square that can be reached, cheapest first."""
    if not survey.layout.holds(start):
        return
    footing = survey.footing
    free, moves, first = footing.passable(opened), footing.moves, footing.cell(start)
    costs = [_FAR] * len(free)
    for square in filter(survey.layout.holds, (*barred, start)):
        costs[footing.cell(square)] = 0
    # Costs are small whole numbers, so a list for each serves in place of a heap.
    edge, spent = defaultdict(list, {0: [first]}), 0
    while edge:
        for cell in sorted(edge.pop(spent, ())):
            if spent == costs[cell]:
                yield footing.square(cell), spent
                for offset, cost in moves[free[cell]]:
                    if spent + cost < costs[cell + offset]:
                        costs[cell + offset] = spent + cost
                        edge[spent + cost].append(cell + offset)
        spent += 1


@lru_cache(maxsize=1 << 13)
def shortest(
    survey: Survey,
    start: Square,
    goal: Square,
    opened: Crossed | None = None,
    barred: Squares = NOWHERE,
    opening: bool = False,
) -> Way:
    """Empty if there is none. With no `opened`, every door is open; with `opening`, a closed one is only a delay."""
    costs, edge = {start: 0}, [(0, 0, 0, start)]
    came: dict[Square, tuple[Square, int, Crossed]] = {}
    (start_x, start_y), (goal_x, goal_y) = start, goal
    while edge:
        _, _, spent, square = heappop(edge)
        if square == goal:
            return _retraced(came, start, goal)
        if spent > costs[square]:
            continue
        for other, cost, doors in survey.steps(square):
            total = spent + cost
            if doors and opened is not None and not doors <= opened:
                if not opening:
                    continue
                total += _DOOR_DETOUR
            if (other not in costs or total < costs[other]) and other not in barred:
                costs[other], came[other] = total, (square, cost, doors)
                dx, dy = goal_x - other[0], goal_y - other[1]
                least = STRAIGHT * max(abs(dx), abs(dy)) + (DIAGONAL - STRAIGHT) * min(abs(dx), abs(dy))
                # Of equal ways, the one that strays least from the straight line.
                astray = abs(dx * (goal_y - start_y) - dy * (goal_x - start_x))
                heappush(edge, (total + least, astray, total, other))
    return ()


def _retraced(came: dict[Square, tuple[Square, int, Crossed]], start: Square, goal: Square) -> Way:
    backward = []
    while goal != start:
        backward.append((goal, *came[goal][1:]))
        goal = came[goal][0]
    way = [(start, 0, NOTHING)]
    for square, cost, doors in reversed(backward):
        way.append((square, way[-1][1] + cost, doors))
    return tuple(way)

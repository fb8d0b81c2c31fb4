"""What a map costs, in CPU time: python benchmarks/maps.py"""

from random import Random
from statistics import median
from time import process_time

from msgspec.structs import replace

import affray
from affray.formats.scenario import read_scenario, set_up
from affray.ground import Spot
from affray.ground.layout import DOOR, WALL, Floor, Piece, Region
from affray.ground.players_map import players_map
from affray.session.views.map_view import reachable, targets

SIDE, WALLS, PEOPLE, FIGHTS = 100, 2000, 40, 4000
KITS = {
    "ct-updated": {"upp": "777777", "weapons": ["SMG"]},
    "megatraveller": {"upp": "777777", "weapons": ["SMG"]},
    "t5": {"upp": "777777", "weapons": ["SMG"]},
}


def timed(work, *arguments):
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def maze(rules, seed, side=SIDE, walls=WALLS):
    random = Random(seed)
    squares = random.sample([(x, y) for x in range(side) for y in range(side)], PEOPLE)
    people = [{"name": f"P{n}", "side": "AB"[n % 2], "at": list(at), **KITS[rules]} for n, at in enumerate(squares)]
    fight = set_up({"rules": rules, "map": [side, side], "combatant": people})
    pieces = []
    for number in range(walls):
        x, y, length = random.randrange(side - 3), random.randrange(side - 3), random.randint(1, 3)
        ends = (x, y, x + length, y) if number % 2 else (x, y, x, y + length)
        pieces.append(Piece.along(WALL if number % 20 else DOOR, ends))
    fight.ground = replace(fight.ground, layout=replace(fight.ground.layout, floor=Floor(tuple(pieces))))
    return fight


def turn(fight, who):
    reachable(fight, who)
    targets(fight, who)


def exploring(side, walls):
    """The times of a run of 16 squares, and of making the players' map after it, for each of ten runners."""
    fight = maze("t5", 0, side, walls)
    grid, runs, copies = replace(fight.ground, revealed=Region()), [], []
    grid.wall_index.standable((0, 0))  # indexes the walls
    for c in fight.roster()[:10]:
        route = [((c.place[0] + step) % side, c.place[1]) for step in range(16)]
        start, grid = process_time(), grid.revealed_from(route)
        runs.append(1000 * (process_time() - start))
        copies.append(timed(players_map, grid))
    return runs, copies


def simulate(opening, n):
    affray.simulate(opening, n, seed=1, jobs=1)


def main():
    print(f"Reachable squares and visible targets: {SIDE} x {SIDE}, {WALLS} segments, {PEOPLE} combatants")
    for seed, rules in enumerate(KITS):
        fight = maze(rules, seed)
        wall_index = timed(lambda fight=fight: fight.ground.wall_index)
        first, *rest = (timed(turn, fight, who) for who in fight.people)
        print(f"  {rules:14} index {wall_index:.0f} ms once; first turn {first:.0f} ms; median {median(rest):.1f} ms")
    print("A 45 degree arc from a corner of 300 x 300")
    for walls in (0, 200, 20_000):
        grid, arc = maze("t5", 0, 300, walls).ground, Spot(squares=((299, 299),), origin=(0, 0), degrees=45)
        grid.wall_index.standable(arc.origin)  # indexes the walls, which is timed above
        first, again = (timed(grid.region_of, arc) for _ in range(2))
        print(f"  {walls:6} segments: {first:.0f} ms, then {again:.2f} ms; {len(grid.region_of(arc).runs)} runs")
    print("Revealing what is seen on a run of 16 squares")
    for side, walls in ((40, 300), (SIDE, WALLS), (300, 20_000), (300, 200)):
        (first, *rest), copies = exploring(side, walls)
        times = f"first {first:.0f} ms, median {median(rest):.0f} ms; the players' map {median(copies):.0f} ms"
        print(f"  {side} x {side}, {walls} segments: {times}")
    print(f"Four on four, {FIGHTS} fights")
    for name, rules in (("boarding", "ct-updated"), ("boarding", "ct-simple"), ("sr6-warehouse", "sr6")):
        mapped = read_scenario(name) | {"rules": rules}
        people = [{k: v for k, v in c.items() if k not in ("at", "watching")} for c in mapped["combatant"]]
        bare = {"rules": rules, "range": 10, "combatant": people}
        on, off = (timed(simulate, set_up(scenario), FIGHTS) / FIGHTS for scenario in (mapped, bare))
        print(f"  {name:14} {rules:11} {on:.2f} ms a fight, {off:.2f} ms with no map: {on / off:.1f} times")


if __name__ == "__main__":
    main()

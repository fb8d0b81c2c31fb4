"""Finding the opposition that gives one side a wanted chance to win."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from affray.analysis.changes import COUNT, SKILL, Changes, Source, changed, chosen, read_source, subject
from affray.analysis.comparison import Variant
from affray.analysis.simulation import Share, Simulation, simulations, some_seed
from affray.analysis.workers import Progress, Stop, Workers
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal, Malformed, within
from affray.names import fold, listed, one_of

FIGHTS = 2000  # for each value tried
MOST_HEADS, MOST_SKILL = 64, 12


class Balance(Struct):
    side: str
    wanted: float
    name: str  # of what was varied
    tried: list[Variant]  # in order of value
    complete: bool

    def chance(self, variant: Variant) -> Share:
        return variant.result.wins.get(self.side) or Share.of(0, variant.result.fights)

    @property
    def best(self) -> Variant:
        return min(self.tried, key=lambda variant: abs(self.chance(variant).p - self.wanted))

    @property
    def reached(self) -> bool:
        """Whether the wanted chance lies among those found."""
        chances = list(map(self.chance, self.tried))
        return min(c.low for c in chances) <= self.wanted <= max(c.high for c in chances)

    def as_dict(self) -> dict[str, Any]:
        """What `affray balance --json` prints."""
        return {
            "side": self.side,
            "wanted": self.wanted,
            "vary": self.name,
            "value": self.best.values[self.name],
            "win": to_builtins(self.chance(self.best)),
            "pcs": to_builtins(self.best.result.pcs),
            "reached": self.reached,
            "complete": self.complete,
            "seed": self.best.result.seed,
            "tried": [variant.as_dict() for variant in self.tried],
        }


def balance(
    source: Source,
    side: str | None = None,
    win: float = 0.8,
    vary: str = COUNT,
    values: Sequence[object] = (),
    n: int = FIGHTS,
    *,
    changes: Changes | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Stop | None = None,
    warn: Callable[[str], None] = lambda message: None,
    so_far: Callable[[Balance], None] | None = None,
) -> Balance:
    """Try each of `values`, or with none, search over a head count or a skill. The rest is as in `compare`.

    `side` is the PCs' by default, and `vary` means their opposition unless it says whom. `so_far` is given what has
    been found, as it grows.
    """
    if not 0 < win < 1:
        raise Illegal("The chance to win is between 0 and 1, such as 0.8.")
    scenario, seed, fixed = read_source(source), some_seed(seed), dict(changes or {})
    start = changed(scenario, fixed, warn)
    with within("side"):
        camp = _camp(start, side)
    who, what = subject(vary)
    if not who and fold(what) in (COUNT, SKILL, "weapon", "weapons", "armor", "armour", "tactic", "cover"):
        who = _opposition(start, camp, what)
    name = f"{who}.{what}" if who else what
    if not values and fold(what) not in (COUNT, SKILL):
        raise Malformed(f"Give the values of {name} to try. Only a count or a skill can be searched.")
    found = Balance(camp, win, name, [], True)

    def in_order(tried: list[Variant]) -> list[Variant]:
        return tried if values else sorted(tried, key=lambda variant: int(variant.values[name]))

    with Workers(jobs, executor, progress, stop) as workers:

        def attempt(values: Sequence[object], fights: list[AnyFight]) -> None:
            def tried(results: list[Simulation]) -> list[Variant]:
                return found.tried + [Variant({name: str(v)}, r) for v, r in zip(values, results, strict=True)]

            def tell(results: list[Simulation]) -> None:
                if so_far:
                    so_far(replace(found, tried=in_order(tried(results)), complete=False))

            found.tried = tried(simulations(fights, n, seed, workers, tell if so_far else None))

        if values:
            attempt(values, [changed(scenario, fixed | {name: value}) for value in values])
        else:
            people = chosen(start, who)
            ours = start.camp(people[0].side) == camp
            refused: dict[int, str] = {}

            def too_much(value: int) -> bool | None:
                if found.tried and workers.stopped():
                    return None
                try:
                    fight = changed(scenario, fixed | {name: value})
                except Illegal as refusal:  # such as more than their room on the map holds
                    if not found.tried:
                        raise
                    refused[value] = str(refusal)
                    return True
                attempt([value], [fight])
                return (found.chance(found.tried[-1]).p > win) == ours

            _search(too_much, *((len(people), 1, MOST_HEADS) if fold(what) == COUNT else (2, 0, MOST_SKILL)))
            found.tried = in_order(found.tried)
            if refused and not found.reached:
                warn(f"{min(refused)} could not be tried. {refused[min(refused)]}")
        found.complete = not workers.stopped()
    return found


def _search(too_much: Callable[[int], bool | None], value: int, least: int, most: int) -> None:
    """Step out from a first value in growing strides, then halve the gap, until two neighbors straddle the answer."""
    below, above, stride = least - 1, max(most, value) + 1, 1
    while above - below > 1 and (over := too_much(value)) is not None:
        below, above = (below, value) if over else (value, above)
        value = max(value - stride, (below + above) // 2) if over else min(value + stride, (below + above) // 2)
        stride *= 2


def _camp(fight: AnyFight, side: str | None) -> str:
    if side is None or fold(side) == "pcs":
        side = next((c.side for c in fight.roster() if c.role == "pc"), fight.camps()[0])
    side = one_of(side, fight.sides(), "side", prefix=True)
    if side in fight.neutral:
        raise Illegal(f"{side} is neutral, and cannot win.")
    return fight.camp(side)


def _opposition(fight: AnyFight, camp: str, what: str) -> str:
    enemies = [side for side in fight.sides() if fight.hostile(camp, side)]
    if len(enemies) > 1:
        raise Malformed(f"Say whose {what} to vary: {listed((f'{side}.{what}' for side in enemies), 'or')}.")
    return enemies[0]

"""One scenario under several rules or values."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import product
from math import hypot, prod, sqrt
from typing import Any

from msgspec import Struct, to_builtins

from affray.analysis.changes import MOST_VALUES, Changes, Source, changed, read_source
from affray.analysis.odds import Z_95
from affray.analysis.simulation import FIGHTS, Share, Simulation, simulations, some_seed
from affray.analysis.tally import ALL_PCS_DOWN, PC_DIES, UNDECIDED, victory
from affray.analysis.workers import Progress, Stop, Workers
from affray.errors import Illegal
from affray.names import listed

ROUNDS = "rounds"
_BARE = ("on", "off", "true", "false", "yes", "no", "none")


class Variant(Struct):
    values: dict[str, str]  # of what is varied
    result: Simulation

    @property
    def label(self) -> str:
        """A word stands alone, and a number or a yes needs its name."""
        return ", ".join(
            value if value[:1].isalpha() and value.lower() not in _BARE else f"{name.replace('.', ' ')} {value}"
            for name, value in self.values.items()
        )

    @property
    def measures(self) -> dict[str, Share]:
        """What variants are compared by. `rounds` is a mean, and the others are chances."""
        result = self.result
        variance = sum(share * (length - result.mean_rounds) ** 2 for length, share in result.rounds.items())
        half = Z_95 * sqrt(variance / max(1, result.fights - 1))
        return {
            **{victory(side): share for side, share in result.wins.items()},
            UNDECIDED: result.undecided,
            **result.draws,
            **{event: result.pcs[event] for event in (PC_DIES, ALL_PCS_DOWN) if result.pcs},
            ROUNDS: Share(result.mean_rounds, result.mean_rounds - half, result.mean_rounds + half),
        }

    def as_dict(self) -> dict[str, Any]:
        return {"label": self.label, "values": self.values, **self.result.as_dict()}


def difference(a: Share, b: Share) -> Share:
    """`a` less `b`, with Newcombe's 95% interval."""
    gap = a.p - b.p
    return Share(gap, gap - hypot(a.p - a.low, b.high - b.p), gap + hypot(a.high - a.p, b.p - b.low))


class Comparison(Struct):
    variants: list[Variant]
    base_index: int = 0

    @property
    def base(self) -> Variant:
        """The one that the others are measured against."""
        return self.variants[self.base_index]

    def differences(self, variant: Variant) -> dict[str, Share]:
        base = self.base
        shared = () if variant is base else (name for name in variant.measures if name in base.measures)
        return {name: difference(variant.measures[name], base.measures[name]) for name in shared}

    def as_dict(self) -> dict[str, Any]:
        """What `affray compare --json` prints."""
        variants = [v.as_dict() | {"differences": to_builtins(self.differences(v))} for v in self.variants]
        return {"seed": self.variants[0].result.seed, "baseline": self.base.label, "variants": variants}


def compare(
    source: Source,
    vary: Mapping[str, Sequence[object]],
    n: int = FIGHTS,
    *,
    changes: Changes | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Stop | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> Comparison:
    """`n` fights for every mix of the values in `vary`, each with the `changes` too. The rest is as in `simulate`."""
    if not 2 <= (count := prod(map(len, vary.values()))) <= MOST_VALUES:
        raise Illegal(f"That makes {count} to compare. It takes from 2 to {MOST_VALUES}.")
    scenario, seed = read_source(source), some_seed(seed)
    mixes = [dict(zip(vary, values, strict=True)) for values in product(*vary.values())]
    warnings: list[str] = []
    fights = [changed(scenario, {**(changes or {}), **mix}, warnings.append) for mix in mixes]
    if len({(f.key(), f.rules.name, *f.rules.options.values(), f.rules.gear, f.rules.written) for f in fights}) == 1:
        warnings.append(f"changing {listed(vary)} makes no difference to this scenario.")
    for message in dict.fromkeys(warnings):
        warn(message)
    with Workers(jobs, executor, progress, stop) as workers:
        results = simulations(fights, n, seed, workers)
    told = [{name: str(value) for name, value in mix.items() if len(vary[name]) > 1} for mix in mixes]
    return Comparison(list(map(Variant, told, results)))

"""Many fights, and what came of them."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, Self

from msgspec import Struct, to_builtins

from affray.analysis.odds import interval
from affray.analysis.tally import (
    ALL_DOWN,
    ALL_PCS_DOWN,
    CAPTIVE,
    OUT_OF_TIME,
    PC_DIES,
    PC_DOWN,
    UNDECIDED,
    Tally,
    play_fights,
    victory,
)
from affray.analysis.unplayed import Unplayed, unplayed_in
from affray.analysis.workers import Progress, Stop, Work, Workers
from affray.engine.attacks.branching import mean
from affray.engine.combatant import FLED, GAVE_UP, Combatant
from affray.engine.conditions import CONDITIONS
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal
from affray.names import lookup

FIGHTS = 10_000


class Share(Struct):
    """A chance, with its 95% interval."""

    p: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, among: int) -> Self:
        low, high = interval(count / among, among)
        return cls(count / among, min(low, count / among), max(high, count / among))

    @property
    def margin(self) -> float:
        """Near 0% or 100% the interval is lopsided, and half its width would not cover it."""
        return max(self.high - self.p, self.p - self.low)


class CombatantResult(Struct):
    """How one combatant came out of the fights."""

    side: str
    role: str
    tactic: str
    conditions: dict[str, float]  # at the end; they sum to 1
    fled: float  # or gave up, whatever their condition
    ammo: float  # used in a fight, on average
    ran: float = 0.0  # the part of `fled` that did not give up
    prisoner: float = 0.0  # gave up, or ended bound or helpless


class Simulation(Struct):
    title: str
    rules: str
    options: dict[str, str]  # those not at their default
    seed: int
    fights: int
    wanted: int  # more than `fights` if it was stopped
    attacks: int  # attack throws, in all the fights
    hits: int
    wins: dict[str, Share]  # allies win under the name of the first
    undecided: Share
    all_down: Share  # the part of `undecided` in which nobody was left
    round_limit: Share  # and the rest of it
    pcs: dict[str, Share]  # that one dies, that one is down at the end, and that all are; empty with no PCs
    rounds: dict[int, float]
    combatants: dict[str, CombatantResult]
    ammo_unit: str
    examples: dict[str, list[int]]  # the numbers of the first fights with each event, for replaying
    house_rules: str = ""  # their name, if `rules` is only what they start from
    unplayed: Unplayed = {}

    @property
    def rules_title(self) -> str:
        return self.house_rules or self.rules

    @property
    def mean_rounds(self) -> float:
        return mean(self.rounds)

    @property
    def draws(self) -> dict[str, Share]:
        """The ways that no side wins."""
        return {ALL_DOWN: self.all_down, OUT_OF_TIME: self.round_limit}

    def rounds_within(self, share: float) -> int:
        """The length that this share of fights do not pass."""
        for length, chance in self.rounds.items():
            share -= chance
            if share <= 1e-9:
                return length
        return max(self.rounds)

    def as_dict(self) -> dict[str, Any]:
        """What `affray simulate --json` prints."""
        people = self.combatants.items()
        return {
            "title": self.title,
            "rules": self.rules,
            **({"house_rules": self.house_rules} if self.house_rules else {}),
            "options": self.options,
            "seed": self.seed,
            "fights": self.fights,
            "complete": self.fights == self.wanted,
            "attacks": self.attacks,
            "hits": self.hits,
            "wins": to_builtins(self.wins),
            "undecided": to_builtins(self.undecided),
            **to_builtins(self.draws),
            "pcs": to_builtins(self.pcs),
            "rounds": {str(length): share for length, share in self.rounds.items()},
            "combatants": {name: {**c.conditions, "fled": c.fled} for name, c in people},
            "prisoners": {name: c.prisoner for name, c in people},
            "tactics": {name: c.tactic for name, c in people},
            "ammo": {name: c.ammo for name, c in people},
            "ammo_unit": self.ammo_unit,
            "examples": self.examples,
            "unplayed": self.unplayed,
        }


def simulate(
    fight: AnyFight,
    n: int = FIGHTS,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Stop | None = None,
) -> Simulation:
    """Play a fight to its end `n` times from where it stands, and leave it unchanged.

    `jobs` is the number of processes (one for each core by default), or of the `executor`'s workers. A few times
    a second it calls `progress(done, n)` and `stop()`; once that is true, it returns what it has.
    """
    seed = some_seed(seed)
    with Workers(jobs, executor, progress, stop) as workers:
        return simulations([fight], n, seed, workers)[0]


def first_fight(fight: AnyFight, which: str, n: int, seed: int) -> int | None:
    """The number of the first fight with an event, such as `pc-dies` or a side's victory, if one of `n` has it."""
    events = {name: victory(camp) for camp in fight.camps() for name in (camp, victory(camp))}
    events |= {event: event for event in (PC_DIES, PC_DOWN, ALL_PCS_DOWN, UNDECIDED, ALL_DOWN, OUT_OF_TIME)}
    event = lookup(which, events, "kind of fight")
    batches = (play_fights(fight, seed, range(first, min(first + 20, n + 1))) for first in range(1, n + 1, 20))
    return next((batch.examples[event][0] for batch in batches if event in batch.examples), None)


def some_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


def simulations(
    fights: list[AnyFight],
    n: int,
    seed: int,
    workers: Workers,
    so_far: Callable[[list[Simulation]], None] | None = None,
) -> list[Simulation]:
    """`so_far` is given the results as they sharpen."""
    if not all(fight.running for fight in fights):
        raise Illegal("That fight is over.")
    work = [Work(partial(play_fights, fight), len(fight.people), Tally()) for fight in fights]

    def results() -> list[Simulation]:
        return [_summed(fight, each.counts, n, seed) for fight, each in zip(fights, work, strict=True)]

    workers.play(work, n, seed, (lambda: so_far(results())) if so_far else None)
    return results()


def _result_for(c: Combatant, tally: Tally) -> CombatantResult:
    def share(conditions: Sequence[str], *departures: str) -> float:
        return sum(tally.fates[c.id, state, how] for state in conditions for how in departures) / tally.fights

    return CombatantResult(
        c.side,
        c.role,
        c.tactic,
        {state: share((state,), "", FLED, GAVE_UP, CAPTIVE) for state in CONDITIONS},
        share(CONDITIONS, FLED, GAVE_UP),
        tally.ammo[c.id] / tally.fights,
        share(CONDITIONS, FLED),
        share(CONDITIONS, GAVE_UP, CAPTIVE),
    )


def _summed(fight: AnyFight, tally: Tally, wanted: int, seed: int) -> Simulation:
    rules, n = fight.rules, tally.fights
    has_pcs = any(c.role == "pc" for c in fight.roster())
    return Simulation(
        fight.title,
        rules.name,
        {o.name: rules.options[o.name] for o in rules.declared_options if rules.options[o.name] != o.values[0]},
        seed,
        n,
        wanted,
        tally.attacks,
        tally.hits,
        {camp: Share.of(tally.wins[camp], n) for camp in fight.camps()},
        Share.of(tally.wins[None], n),
        Share.of(tally.events[ALL_DOWN], n),
        Share.of(tally.events[OUT_OF_TIME], n),
        {event: Share.of(tally.events[event], n) for event in (PC_DIES, PC_DOWN, ALL_PCS_DOWN) if has_pcs},
        {length: count / n for length, count in sorted(tally.rounds.items())},
        {c.name: _result_for(c, tally) for c in fight.roster()},
        rules.ammo_unit,
        dict(sorted(tally.examples.items())),
        rules.house_name,
        unplayed_in(fight),
    )

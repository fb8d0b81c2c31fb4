"""Following an action's stages down every way that their dice can fall, as far as the harms that they deal."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.ai.tables import QuietTable
from affray.engine.attacks.branching import BranchingTable, Chances, merged
from affray.engine.attacks.steps import Harm, Steps
from affray.engine.attacks.volley import Volley
from affray.engine.fight import Stage, Stages
from affray.engine.questions import Choice, T
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.solve.budget import Budget

_A_RUN, _A_PERSON, _AN_OUTCOME, _A_WAY = 18.0, 1.0, 1.0, 0.5  # microseconds

Rule = Callable[[AnyFight, Table], None]
Chooser = Callable[[Choice[Any]], Any]


class State:
    """A fight that will not be changed again, and apart from it the stages to come, first to last.

    A solver makes one of each, so that states are compared by identity.
    """

    __slots__ = ("fight", "harms", "onward", "stages")

    def __init__(self, fight: AnyFight, stages: Stages) -> None:
        self.fight, self.stages = fight, stages
        self.onward: Chances[_Way] | None = None  # once its next stage has been run
        self.harms: tuple[Harm, ...] | None = None  # if all else that is left has a `sole_target`
        if stages and isinstance(volley := stages[0], Volley) and all(stage.sole_target() for stage in stages[1:]):
            self.harms = tuple(volley.going_ahead(fight))


_Way = tuple[State, tuple[float, ...], int]  # with the hits made and the ammunition fired on the way there


class Ending(Struct, frozen=True):
    """One way that the stages can go. Only stages with a `sole_target` are left in its state."""

    state: State
    harms: tuple[Harm, ...]  # still to be taken
    hits: tuple[float, ...]  # for each attack throw that a stage made
    fired: int

    def steps_for(self, who: str) -> Steps:
        return tuple([step for harm in self.harms if harm.who == who for step in harm.steps])


class _Counts(Table):
    hits: tuple[float, ...]
    ammo: int
    chooser: Chooser | None = None

    def attacked(self, throws: int, hits: int, *, told: bool = False) -> None:
        self.hits += (hits / max(1, throws),) * throws

    def fired(self, who: str, ammo: int) -> None:
        self.ammo += ammo

    def choose(self, choice: Choice[T]) -> T:
        option: T = self.chooser(choice) if self.chooser else choice.default()
        return option


class _EveryWay(_Counts, BranchingTable):
    pass


class _OneWay(_Counts, QuietTable):
    def each_way(self, rule: Callable[[Table], Any]) -> list[tuple[Any, float]]:
        return [(rule(self), 1.0)]


class StageSolver:
    """For the fights of one rule set."""

    def __init__(self, budget: Budget, sampling: bool = False) -> None:
        """When `sampling`, each call follows one way only."""
        self.budget = budget
        self._sampler = _OneWay("odds") if sampling else None
        self._fights: dict[tuple[Any, ...], AnyFight] = {}
        self._states: dict[tuple[int, Stages], State] = {}

    def state(self, fight: AnyFight, stages: Iterable[Stage] = (), people: Iterable[str] = ()) -> State:
        """The fight with these stages in place of its own, and only these people if any are named."""
        copies = {who: replace(fight[who]) for who in people or fight.people if who}
        return self._state(self._kept(replace(fight, people=copies, stages=[], stages_on_hold=0)), stages)

    def then(self, state: State, stages: Iterable[Stage]) -> State:
        return self._state(state.fight, stages)

    def _kept(self, fight: AnyFight) -> AnyFight:
        return self._fights.setdefault(fight.key(), fight)

    def _state(self, fight: AnyFight, stages: Iterable[Stage]) -> State:
        key = (id(fight), tuple([stage for stage in stages if stage.in_odds]))
        return self._states.get(key) or self._states.setdefault(key, State(fight, key[1]))

    def after(self, state: State, rule: Rule, chooser: Chooser | None = None) -> Chances[_Way]:
        """What one change to the fight can lead to. With no `chooser`, each choice takes its default."""
        fight, spend = state.fight, self.budget.spend
        table = self._sampler or _EveryWay(lambda dice: spend(_AN_OUTCOME * dice.size))
        table.chooser, cost = chooser, _A_RUN + _A_PERSON * len(fight.people)
        trial = fight.copy()

        def run(_: Table) -> _Way:
            nonlocal trial
            spend(cost)
            table.hits, table.ammo = (), 0
            trial.stages = list(reversed(state.stages))
            rule(trial, table)
            following, trial.stages = reversed(trial.stages), []
            # Most stages change nothing but the stages to come, and then the same copy will do again.
            changed = fight
            if trial != fight:
                changed, trial = self._kept(trial), fight.copy()
            return self._state(changed, following), table.hits, table.ammo

        return merged(table.each_way(run))

    def endings(self, start: State) -> Chances[Ending]:
        """Once the next stage and all that follows from it have run."""
        found: dict[Ending, float] = defaultdict(float)
        reached: dict[_Way, float] = {(start, (), 0): 1.0}
        while reached:
            before, reached = reached, defaultdict(float)
            for (state, hits, fired), p in before.items():
                if state.harms is not None:
                    found[Ending(self.then(state, state.stages[1:]), state.harms, hits, fired)] += p
                elif not state.stages or (state is not start and all(s.sole_target() for s in state.stages)):
                    found[Ending(state, (), hits, fired)] += p
                else:
                    if self._sampler or not state.onward:
                        state.onward = self.after(state, type(state.fight).step)
                    self.budget.spend(_A_WAY * len(state.onward))
                    for (then, more_hits, more_fired), q in state.onward.items():
                        reached[then, hits + more_hits, fired + more_fired] += p * q
        return found

"""A defender's options, each with what it risks."""

from contextlib import suppress
from functools import cmp_to_key, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from affray.engine.attacks.branching import cheaper, merged
from affray.engine.attacks.forecast import Fate, Weighed
from affray.engine.attacks.steps import Decision, Harm, Steps
from affray.engine.attacks.volley import Volley, past_branches, past_changes
from affray.engine.combatant import Combatant
from affray.engine.questions import Choice
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table
from affray.solve.budget import Budget, OverBudget
from affray.solve.graph import Graph
from affray.solve.one_body import OneBody
from affray.solve.risks import Risks, fate
from affray.solve.series import Series
from affray.solve.stages import StageSolver

_AT_ONCE, _AT_A_STAGE = 0.2, 0.4  # seconds; more would hold up play
_AN_OPTION = 60.0  # microseconds
_MOST_KEPT = 16  # answers, since one pause asks several times

_AT_STAGES: dict[tuple[Any, ...], list[Weighed]] = {}


class _Pending(Struct, frozen=True):
    """A decision that is being asked, with the rest of its hit and the victim's later ones."""

    rules: Any
    kind: type[Combatant]
    fields: tuple[Any, ...]
    harm: Harm
    later: Steps

    @property
    def victim(self) -> Combatant:
        return self.kind(**dict(zip(self.kind.__struct_fields__, self.fields, strict=True)))

    def options(self, budget: Budget) -> dict[tuple[Any, Steps], Any]:
        """By the body and the steps that each leads to. The default is first."""
        victim = self.victim
        decision, *rest = past_branches(self.harm.steps, victim.body)
        assert isinstance(decision, Decision)
        if any(isinstance(step, Decision) for step in next(iter(decision.ways()))):
            # Listing the options goes through every smaller decision, so first see that the budget runs to it.
            graph = Graph(self.rules, True, budget)
            OneBody(victim, graph, budget).risks(graph.before((decision,), graph.end), victim.body)
        choice = decision.choice(victim.body, self.harm)
        found: dict[tuple[Any, Steps], Any] = {}
        for options in ([choice.default()], choice.options()):
            for option in options:
                budget.spend(_AN_OPTION)
                steps = (*decision.taken(option, choice, Table()), *rest)
                found.setdefault(past_changes(steps, victim.body), option)
        return found


def _pending(fight: AnyFight, who: str) -> _Pending | None:
    if not isinstance(stage := fight.stages[-1], Volley):
        return None
    harm, *others = [harm for harm in stage.going_ahead(fight) if harm.who == who]
    victim = fight[who]
    later = tuple([step for other in others for step in other.steps])
    return _Pending(fight.rules, type(victim), astuple(victim), harm, later)


def weigh(fight: AnyFight, choice: Choice[Any]) -> list[Weighed]:
    """For the hit in hand, the one to take first. The fight is at the start of the stage that asks."""
    pending = _pending(fight, choice.who)
    return _weigh_now(pending) if pending else _weigh_at_stage(fight, choice)


def _weigh_at_stage(fight: AnyFight, choice: Choice[Any]) -> list[Weighed]:
    """The default leads, and not the safest: options here cost something that the risks do not show."""
    if not isinstance(fight.stages[-1], fight.rules.forecaster.defense_stages):
        return []
    options = tuple(dict.fromkeys((choice.default(), *choice.options())))
    case = (fight.rules, fight.key(), choice.who, options)
    if (weighed := _AT_STAGES.get(case)) is None:
        weighed, solver = [], StageSolver(Budget(_AT_A_STAGE))
        with suppress(OverBudget):
            first, *others = [Weighed(option, _fate_with(option, choice, fight, solver)) for option in options]
            weighed = [first, *sorted(others, key=lambda each: each.danger)]
        if len(_AT_STAGES) >= _MOST_KEPT:
            _AT_STAGES.clear()
        _AT_STAGES[case] = weighed
    return weighed


def _fate_with(option: Any, choice: Choice[Any], fight: AnyFight, solver: StageSolver) -> Fate:
    """Run the stage with this answer, and then what follows from it for the one who is asked."""

    def answer(asked: Choice[Any]) -> Any:
        if asked.who != choice.who:
            return asked.declined()
        return option if asked.kind == choice.kind else asked.default()

    who, stage, one_by_one = choice.who, fight.stages[-1], fight.rules.forecaster.one_by_one
    fates = []
    for (state, _, _), chance in solver.after(solver.state(fight, (stage,)), type(fight).step, answer).items():
        own = tuple([part for following in state.stages for part in one_by_one(following, who)])
        people = (stage.who, who) if all(part.sole_target() for part in own) else ()  # else anyone may be concerned
        series = Series(solver, solver.state(state.fight, people=people), who)
        fates += [(end, chance * p) for end, p in series.fate(own).items()]
    return merged(fates)


@lru_cache(maxsize=_MOST_KEPT)
def _weigh_now(pending: _Pending) -> list[Weighed]:
    budget = Budget(_AT_ONCE)
    with suppress(OverBudget):
        options, graph = pending.options(budget), Graph(pending.rules, True, budget)
        solver = OneBody(pending.victim, graph, budget)
        return _safest_first(options, [solver.risks(graph.before(steps, graph.end), body) for body, steps in options])
    return []


def weigh_ahead(fight: AnyFight, who: str, budget: Budget) -> list[Weighed]:
    """The same over the hits still to come. Empty if there are none, or they are too much for the budget."""
    if (pending := _pending(fight, who)) and pending.later:
        from affray.solve.backward_pass import risks_of  # NumPy takes a tenth of a second to import

        with suppress(OverBudget):
            options, graph = pending.options(budget), Graph(pending.rules, True, budget)
            return _safest_first(options, risks_of(pending.victim, list(options), pending.later, graph, budget))
    return []


def _safest_first(options: dict[Any, Any], risks: list[Risks]) -> list[Weighed]:
    def compare(a: Risks, b: Risks) -> int:
        return cheaper(b, a) - cheaper(a, b)

    by_risk = cmp_to_key(compare)
    ranked = sorted(zip(options.values(), risks, strict=True), key=lambda pair: by_risk(pair[1]))
    return [Weighed(option, fate(each)) for option, each in ranked]

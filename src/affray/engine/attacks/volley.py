"""The stage that takes the steps of some attacks or wounds, in the order that a table does."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from affray.engine.attacks.changes import Change, results_of
from affray.engine.attacks.side_by_side import side_by_side
from affray.engine.attacks.steps import (
    Aside,
    AttackStep,
    BodyStep,
    Branch,
    DamageStep,
    Decision,
    DiceStep,
    Harm,
    Steps,
    Switch,
    has_hit,
)
from affray.engine.combatant import Body
from affray.engine.events import Spared
from affray.engine.fight import Stage, Stages
from affray.engine.harm import change_body
from affray.engine.hooks import EngineFight
from affray.engine.modifiers import Modifier
from affray.engine.questions import REFEREE
from affray.engine.table import Table


class Volley(Stage, frozen=True):
    """Steps that are taken `together` go first, for every harm. Each victim takes the rest harm by harm."""

    harms: tuple[Harm, ...]

    def adjusted(self, modifier: Modifier) -> Stage | None:
        harms = [
            replace(harm, steps=(step.adjusted(modifier), *harm.steps[1:]))
            for harm in self.harms
            if isinstance(step := harm.steps[0], AttackStep)
        ]
        return volley(*harms) if harms else None

    def going_ahead(self, fight: EngineFight) -> list[Harm]:
        return [
            harm
            for harm in self.harms
            if fight[harm.who].present and not (harm.steps[0].attackers_dice and fight.removed(harm.by))
        ]

    def run(self, fight: EngineFight, table: Table) -> Stages:
        if not (harms := self.going_ahead(fight)):
            return ()
        shared = _sharing_dice(harms, table)
        due = shared or side_by_side(harms, fight, table, _next_step)
        following = table.together([partial(_next_step, harms[i], not (i and shared), fight, table) for i in due])
        for index, steps in zip(due, following, strict=True):
            harms[index] = replace(harms[index], steps=steps)
        if isinstance(self.harms[0].steps[0], AttackStep):
            harms = _unless_the_target_is_missed(harms, table)
        harms = [harm for harm in harms if harm.steps]
        return (volley(*harms),) if harms else ()


def volley(*harms: Harm) -> Volley:
    return Volley(REFEREE, harms)


def _sharing_dice(harms: list[Harm], table: Table) -> list[int]:
    """Those whose next steps are the attacker's dice, and share a prompt."""
    if phase := min(filter(None, [harm.steps[0].together for harm in harms]), default=0):
        return [index for index, harm in enumerate(harms) if harm.steps[0].together == phase]
    due = []
    if table.types_dice(harms[0].by):
        for index, harm in enumerate(harms):
            if not isinstance(step := harm.steps[0], DamageStep):
                break
            due.append(index)
            if step.placed and table.asks(harm.who, "defense"):
                break
    return due


def _unless_the_target_is_missed(harms: list[Harm], table: Table) -> list[Harm]:
    if any(harm.steps and not harm.incidental for harm in harms):
        return harms
    for harm in harms:
        if harm.needs_hit and harm.steps:
            table.say("The target is missed, so {@} is safe.", harm.who, fact=Spared(harm.who))
    return [harm for harm in harms if not harm.needs_hit]


def past_branches(steps: Steps, body: Body) -> Steps:
    while steps and isinstance(step := steps[0], Branch | Switch):
        steps = step.follow(step.test(body)) + steps[1:]
    return steps


def past_changes(steps: Steps, body: Body) -> tuple[Body, Steps]:
    """The body once the changes at the front are made, and the steps after them."""
    while steps and isinstance(change := steps[0], Change):
        body, steps = results_of(change)[body], steps[1:]
    return body, steps


def _next_step(harm: Harm, leads: bool, fight: EngineFight, table: Table) -> Steps:
    """Take one step, and return the rest. The changes that follow it are made too, if this harm `leads` the volley."""
    victim, rules = fight[harm.who], fight.rules
    body = victim.body
    if not (steps := past_branches(harm.steps, body)):
        return ()
    step, rest = steps[0], steps[1:]
    if isinstance(step, DiceStep):
        # Neither sees the body, so a run of one kind can be thrown at once.
        alike = [step, *takewhile(lambda other: type(other) is type(step), rest)]
        results = table.together([partial(each.follow, harm, rules, table) for each in alike])  # type: ignore[attr-defined]
        if isinstance(step, AttackStep):
            table.outcome(harm.by, harm.who, hit := has_hit(results[0]), step.how, harm.incidental)
            if step.thrown:
                table.attacked(1, hit)
        steps = sum(results, ()) + steps[len(alike) :]
    elif isinstance(step, BodyStep):
        body, following = step.take(body, harm, rules, table)
        steps, leads = following + rest, True
    elif isinstance(step, Decision):
        choice = step.choice(body, harm)
        steps = step.taken(table.choose(choice), choice, table) + rest
    if leads:
        body, steps = past_changes(steps, body)
    change_body(victim, body, table)
    while steps and isinstance(aside := steps[0], Aside):
        aside.run(fight, harm, table)
        steps = steps[1:]
    return steps

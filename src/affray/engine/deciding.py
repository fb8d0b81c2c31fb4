"""Picking the best of some ideas that a tactic has weighed, and remembering it with its plan."""

from collections.abc import Sequence
from operator import attrgetter, itemgetter

from msgspec import Struct
from msgspec.structs import replace

from affray.engine.actions import Action, Plan, plan
from affray.engine.combatant import Combatant
from affray.engine.fight import AnyFight
from affray.engine.memo import Memo, Mind, looks
from affray.engine.tactician import Idea
from affray.errors import Illegal

_WORTH, _MOST = itemgetter(0), attrgetter("prospects.most")


class Decision(Struct):
    worth: float
    action: Action | None
    spills: bool = False
    plans: Mind | None = None  # of this attacker's attacks on these targets


class Prospects:
    """What each idea about an enemy is worth to one tactic. It holds for their twins too."""

    __slots__ = ("alone", "hope", "most", "most_alone", "shared")

    def __init__(self) -> None:
        self.alone: list[tuple[float, Idea]] = []
        self.shared: dict[tuple[Action, int], tuple[float, Idea]] = {}
        self.hope = 0.0  # the best of the ideas, even those that the tactic or a wall rules out
        self.most = self.most_alone = 0.0  # with shared attacks on enemies like this one, and without

    def add(self, worth: float, idea: Idea) -> None:
        self.most = max(self.most, worth * idea.among)
        if idea.among == 1:
            self.alone.append((worth, idea))
            self.most_alone = max(self.most_alone, worth)
        else:
            self.shared[idea.action, idea.among] = worth, idea


class Quarry:
    """One enemy, as one attacker weighs them."""

    __slots__ = ("best", "enemy", "prospects")

    def __init__(self, enemy: str, prospects: Prospects) -> None:
        self.enemy, self.prospects = enemy, prospects
        self.best: Decision | None = None  # about this enemy alone, once that is wanted


def decision_about(fight: AnyFight, actor: Combatant, quarries: Sequence[Quarry], memo: Memo) -> Decision:
    if not quarries:
        return Decision(0.0, None)
    top = max(quarries, key=_MOST)
    if top.prospects.most == top.prospects.most_alone:
        best = top.best = top.best or best_of(fight, actor, (top,), 1, memo)
        if best.action and best.worth == top.prospects.most:
            return best
    # An attack shared among several may be better.
    mind, key = memo.mind(fight, actor), tuple(quarries)
    shared: Decision = mind.get(key) or memo.keep(mind, key, best_of(fight, actor, quarries, 1, memo))
    return shared


def caught_by(fight: AnyFight, actor: Combatant, decision: Decision) -> Sequence[Combatant]:
    if not (decision.spills and decision.action):
        return ()
    return fight.neighbors(fight.people[decision.action.targets[0]], actor)


def remembered(
    fight: AnyFight, actor: Combatant, action: Action, plans: Mind | None, caught: Sequence[Combatant], memo: Memo
) -> Plan | None:
    """An attack's plan is remembered. A move's is not, since anyone may be in its way."""
    if plans is None or (scene := fight.rules.tactician.scene(fight, actor, action)) is None:
        return None
    key = (action, scene, *looks(fight, caught)) if caught else (action, scene)
    found: Plan = plans.get(key) or memo.keep(plans, key, plan(fight, actor, action))
    return found


def best_of(fight: AnyFight, actor: Combatant, quarries: Sequence[Quarry], spilling: float, memo: Memo) -> Decision:
    """The best idea that is legal. One that spills counts for `spilling` of its worth."""
    ranked: list[tuple[float, Idea, tuple[str, ...]]] = []
    shares: dict[tuple[Action, int], list[tuple[float, Idea, str]]] = {}
    for quarry in quarries:
        for worth, idea in quarry.prospects.alone:
            ranked.append((worth * spilling if idea.spills else worth, idea, (quarry.enemy,)))
        for kind, (worth, idea) in quarry.prospects.shared.items():
            shares.setdefault(kind, []).append((worth, idea, quarry.enemy))
    for (_, among), each in shares.items():
        if len(each) >= among:
            worths, ideas, targets = zip(*sorted(each, key=_WORTH, reverse=True)[:among], strict=True)
            ranked.append((sum(worths), ideas[0], targets))
    for worth, idea, targets in sorted(ranked, key=_WORTH, reverse=True):
        if not fight.rules.verbs[idea.action.name].attack:
            return Decision(worth, replace(idea.action, targets=targets) if idea.action.targets else idea.action)
        action, seen = replace(idea.action, targets=targets), looks(fight, map(fight.people.__getitem__, targets))
        decision = Decision(worth, action, idea.spills, memo.mind(fight, actor).setdefault(tuple(seen), {}))
        try:
            if remembered(fight, actor, action, decision.plans, caught_by(fight, actor, decision), memo) is None:
                plan(fight, actor, action)
        except Illegal:
            continue
        return decision
    return Decision(max([quarry.prospects.hope for quarry in quarries], default=0.0), None)

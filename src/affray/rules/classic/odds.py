"""Classic's side of the odds."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import Any, ClassVar

from msgspec.structs import replace

from affray.dice.readings import total
from affray.engine.actions import Action, Plan
from affray.engine.branching import Chances, branches, merged, summed
from affray.engine.fight import AnyFight
from affray.engine.forecast import Fate, Forecaster, Prospect, Pulse, Request, Weighed, carry_on
from affray.engine.harm import fate_after
from affray.engine.questions import Choice
from affray.engine.table import Table
from affray.rules.classic.attacks import chosen_weapon
from affray.rules.classic.bodies import Person
from affray.rules.classic.classic import Classic
from affray.rules.classic.fighter import ClassicFight
from affray.rules.classic.hits import Damage, Hit
from affray.rules.classic.risks import fate, risks
from affray.rules.classic.shots import Shot
from affray.rules.classic.volley import Attack, Try, Volley, follows_target
from affray.rules.classic.weighing import Scales, TooMany
from affray.rules.classic.wounding import Place, RandomDice

BEST, QUICK = "best", "quick"

_FATES: dict[tuple[Any, ...], Fate] = {}  # by body, defense and throws, whoever the target is
_MOST_FATES = 1 << 12


@lru_cache(maxsize=1 << 10)
def hits_of(rules: Classic, shot: Shot) -> Chances[Hit | None]:
    """What one attack throw can come to, before its damage dice. None is a miss."""
    attempt = Try("", shot, rules)
    return branches(lambda table: attempt.take(None, table)[1])


def hit_chance(throw: Chances[Hit | None]) -> float:
    return sum([chance for hit, chance in throw.items() if hit], 0.0)


def _points(throw: Chances[Hit | None]) -> Chances[int]:
    rolls = merged(((hit.count, hit.adjustment) if hit else (0, 0), chance) for hit, chance in throw.items())
    return merged(
        (max(0, pips + adjustment), p * q)
        for (dice, adjustment), p in rolls.items()
        for pips, q in total(dice).outcomes
    )


class ClassicProspect(Prospect):
    """Each target's throws are taken one by one, so that no choice can turn on what a later throw shows."""

    def __init__(self, fight: ClassicFight, attack: Attack, best: bool) -> None:
        self._fight, self._attack, self._best = fight, attack, best
        throws = [hits_of(fight.rules, shot) for _, shot in attack.shots]
        aimed = [throw for throw, (_, shot) in zip(throws, attack.shots, strict=True) if not shot.group]
        on_target = 1 - prod(1 - hit_chance(throw) for throw in aimed)
        self._throws: dict[str, list[Chances[Hit | None]]] = {}
        self.hits = hits = []
        for throw, (target, shot) in zip(throws, attack.shots, strict=True):
            if follows_target(shot):
                throw = merged([(None, 1 - on_target), *((hit, on_target * p) for hit, p in throw.items())])
            self._throws.setdefault(target, []).append(throw)
            hits.append(hit_chance(throw))
        self.ammo = {attack.rounds if attack.carried.magazine else 0: 1.0}
        self.play_work = sum(2e-5 + 2e-5 * shot.dice * hit for hit, (_, shot) in zip(hits, attack.shots, strict=True))

    def _cases(self) -> dict[tuple[Any, ...], list[str]]:
        """The targets, those whose lot is the same together."""
        cases: dict[tuple[Any, ...], list[str]] = {}
        for who, throws in self._throws.items():
            cases.setdefault(
                (self._fight[who].body, self._best, *(tuple(throw.items()) for throw in throws)), []
            ).append(who)
        return cases

    def work(self) -> float:
        from affray.rules.classic.sweep import work

        people = [(body, alike[0]) for (body, *_), alike in self._cases().items() if isinstance(body, Person)]
        return sum(work(body, self._throws[who], self._best) for body, who in people)

    def damage(self) -> Mapping[str, Chances[int]]:
        return {who: summed(map(_points, throws)) for who, throws in self._throws.items()}

    def fates(self, pulse: Pulse) -> Mapping[str, Fate]:
        from affray.rules.classic.sweep import Sweep

        fates: dict[str, Fate] = {}
        for case, alike in self._cases().items():
            body, throws = case[0], self._throws[alike[0]]
            if not (found := _FATES.get(case)):
                if isinstance(body, Person):
                    found = fate(Sweep(body, throws, self._best, pulse).risks(body))
                else:
                    found = fate_after(body, throws)
                if len(_FATES) > _MOST_FATES:
                    _FATES.clear()
                _FATES[case] = found
            fates |= dict.fromkeys(alike, found)
        return fates

    def play(self, table: Table) -> Mapping[str, str]:
        people = {who: replace(self._fight[who]) for who in self._throws}
        fight = replace(self._fight, people=self._fight.people | people, shelved=0, stages=[])
        fight.push(Volley(self._attack.who, self._attack.shots))
        fight.play_out(table)
        return {who: c.body.condition for who, c in people.items()}


class ClassicForecaster(Forecaster):
    defenses: ClassVar[Mapping[str, str]] = {
        BEST: "every choice gives the least chance of being down when the action ends",
        QUICK: "the fixed policy of simulated fights",
    }
    sampled_defense = QUICK

    def plain_attack(self, fight: AnyFight, actor: Any, weapons: tuple[str, ...]) -> str:
        return "snapshot" if chosen_weapon(fight, actor, Action("", weapons=weapons)).weapon.is_gun else "swing"

    def assumed(self, fight: AnyFight, actor: Any, action: Action, request: Request, defense: str) -> Action:
        action = super().assumed(fight, actor, action, request, defense)
        # Standing still, it would be an aimed shot.
        walks = action.name == "snapshot" and "walking" not in action.words
        return replace(action, words=(*action.words, "walking")) if walks else action

    def likely_defense(self, target: Any, plan: Plan) -> str:
        return BEST if target.orders.defense == "ask" else QUICK

    def prospect(self, fight: AnyFight, actor: Any, action: Action, plan: Plan, defense: str) -> Prospect:
        attack = next(stage for stage in plan.stages if isinstance(stage, Attack))
        return ClassicProspect(fight, attack, defense == BEST)

    def weigh(self, fight: AnyFight, choice: Choice[Any]) -> Sequence[Weighed]:
        harm = fight.stages[-1]
        return _weighed_alone(fight[harm.who].body, harm) if isinstance(harm, RandomDice | Place) else ()

    def weigh_ahead(self, fight: AnyFight, choice: Choice[Any], budget: float, pulse: Pulse) -> Sequence[Weighed]:
        """The later attack throws and locations are on the table by now, and only their damage is unknown."""
        *later, harm = fight.stages
        pending = later[-1].hits if later and isinstance(later[-1], Damage) else ()
        throws: list[Chances[Hit | None]] = [{hit: 1.0} for hit in pending if hit.who == choice.who]
        if not throws or not isinstance(harm, RandomDice | Place):
            return ()
        from affray.rules.classic.sweep import Sweep, work

        body = fight[choice.who].body
        in_hand = sum(harm.bruises.pieces) + (sum(harm.random) if isinstance(harm, RandomDice) else 0)
        if work(body, throws, True, in_hand) > budget:
            return ()
        return _weighed(body, harm, Scales(Sweep(body, throws, True, pulse, in_hand).risks, pulse))


def _weighed(body: Person, harm: RandomDice | Place, scales: Scales) -> Sequence[Weighed]:
    try:
        return scales.weigh(body, harm)
    except TooMany:
        return ()


@lru_cache(maxsize=16)
def _weighed_alone(body: Person, harm: RandomDice | Place) -> Sequence[Weighed]:
    return _weighed(body, harm, Scales(risks, carry_on))


FORECASTER = ClassicForecaster()

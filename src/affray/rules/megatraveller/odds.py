"""MegaTraveller's side of the odds. They assume that nobody interrupts."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from affray.engine.actions import Action, Plan
from affray.engine.branching import Chances, merged, summed
from affray.engine.fight import AnyFight
from affray.engine.forecast import Fate, Forecaster, Prospect, Pulse, Request
from affray.rules.megatraveller.attacks import PACES, chosen_weapon
from affray.rules.megatraveller.fighter import MegaFight
from affray.rules.megatraveller.shots import Shot
from affray.rules.megatraveller.throws import column_dice
from affray.rules.megatraveller.volley import Attack, points_of


def _hits(shot: Shot) -> float:
    return 1 - dict(column_dice(shot.task.need, shot.task.dm).outcomes).get(None, 0.0)


class MegaProspect(Prospect):
    """Points only add up, so a target's fate follows from their total."""

    def __init__(self, fight: MegaFight, attack: Attack) -> None:
        self._fight = fight
        self._points = {
            who: summed(points_of(shot) for target, shot in attack.shots if target == who) for who, _ in attack.shots
        }
        self.hits = [_hits(shot) for _, shot in attack.shots]
        self.ammo = {attack.rounds: 1.0}

    def damage(self) -> Mapping[str, Chances[int]]:
        return self._points

    def fates(self, pulse: Pulse) -> Mapping[str, Fate]:
        return {
            who: merged((self._fight[who].body.after(points).condition, chance) for points, chance in dealt.items())
            for who, dealt in self._points.items()
        }


class MegaForecaster(Forecaster):
    def plain_attack(self, fight: AnyFight, actor: Any, weapons: tuple[str, ...]) -> str:
        return "snapshot" if chosen_weapon(fight, actor, weapons).magazine else "swing"

    def assumed(self, fight: AnyFight, actor: Any, action: Action, request: Request, defense: str) -> Action:
        action = super().assumed(fight, actor, action, request, defense)
        walks = action.name == "snapshot" and not action.word(PACES)
        return replace(action, words=(*action.words, "walking")) if walks else action

    def prospect(self, fight: AnyFight, actor: Any, action: Action, plan: Plan, defense: str) -> Prospect:
        return MegaProspect(fight, next(stage for stage in plan.stages if isinstance(stage, Attack)))


FORECASTER = MegaForecaster()

"""Traveller5's side of the odds."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from affray.engine.actions import Action, Plan
from affray.engine.branching import Chances, branches, merged, summed
from affray.engine.fight import AnyFight
from affray.engine.forecast import Fate, Forecaster, Prospect, Pulse, Request
from affray.engine.harm import fate_after
from affray.rules.t5.attacks import chosen
from affray.rules.t5.fighter import BARE_HANDS, Fighter, T5Fight
from affray.rules.t5.tasks import task
from affray.rules.t5.volley import Attack, Brawl, Volley
from affray.rules.t5.wounds import points_through


class T5Prospect(Prospect):
    """Nobody takes more than one hit from an attack."""

    def __init__(self, fight: T5Fight, actor: Fighter, throws: Volley | Brawl) -> None:
        self._fight = fight
        if isinstance(throws, Brawl):
            losing = branches(partial(throws.run, fight))
            hits = [throws.shots[0][1], *(throws.answer[1:] if throws.answer else ())]
            self._chances = {hit: losing.get((hit,), 0.0) for hit in hits}
            self.ammo = {0: 1.0}
        else:
            tasks = {hit: task(shot.dice, shot.target_number, throws.drain) for shot, hit in throws.shots}
            self._chances = {hit: dice.chance for hit, dice in tasks.items()}
            emptied = summed(merged((result.magazines, p) for result, p in dice.outcomes) for dice in tasks.values())
            carried = actor.carrying(throws.weapon.name) or BARE_HANDS
            self.ammo = merged((carried.drained_by(magazines), chance) for magazines, chance in emptied.items())
        self.hits = [self._chances[hit] for _, hit in throws.shots]

    def damage(self) -> Mapping[str, Chances[int]]:
        dealt = {}
        for hit, chance in self._chances.items():
            through = points_through(hit, self._fight[hit.who].body)
            dealt[hit.who] = merged([(0, 1 - chance), *((points, chance * p) for points, p in through.items())])
        return dealt

    def fates(self, pulse: Pulse) -> Mapping[str, Fate]:
        return {
            hit.who: fate_after(self._fight[hit.who].body, [{hit: chance, None: 1 - chance}])
            for hit, chance in self._chances.items()
        }


class T5Forecaster(Forecaster):
    def plain_attack(self, fight: AnyFight, actor: Any, weapons: tuple[str, ...]) -> str:
        return "aimed" if chosen(actor, Action("", weapons=weapons), actor.in_hand).weapon.is_gun else "swing"

    def requests(self, fight: AnyFight, actor: Any, request: Request, defense: str) -> Iterator[Request]:
        """Each target after the first costs a die, so fewer may put more down."""
        for count in range(1, max(1, len(request.targets)) + 1):
            yield from super().requests(fight, actor, replace(request, targets=request.targets[:count]), defense)

    def prospect(self, fight: AnyFight, actor: Any, action: Action, plan: Plan, defense: str) -> Prospect:
        return T5Prospect(fight, actor, next(stage for stage in plan.stages if isinstance(stage, Attack)).throws)


FORECASTER = T5Forecaster()

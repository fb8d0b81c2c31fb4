"""The damage of one attack on a stand-in, for the tactics."""

from functools import lru_cache
from math import inf

from affray.ai.worth import Points
from affray.engine.effects.attack_rules import AttackRules
from affray.engine.fight import Fight
from affray.engine.modifiers import Modifier, net
from affray.engine.ruleset import AnyFight
from affray.ground.line import Line
from affray.rules.sr6.characters.runner import Runner, ShadowRules
from affray.rules.sr6.characters.stats import Stats
from affray.rules.sr6.edge import NONE
from affray.rules.sr6.exchange import AttackThrows, Strike
from affray.rules.sr6.gear.tables import DamageValue
from affray.solve.budget import Budget
from affray.solve.series import damage_dealt
from affray.solve.stages import StageSolver, State

_ATTACKER, _TARGET = "attacker", "target"


@lru_cache(maxsize=32)
def _trial_fight(rules: ShadowRules, soaking: Stats) -> tuple[StageSolver, State]:
    """Two stand-ins. The solver keeps what attacks on them have in common."""
    people = {_ATTACKER: Runner(id=_ATTACKER, name=""), _TARGET: Runner(id=_TARGET, name="", stats=soaking)}
    fight: AnyFight = Fight(rules=rules, ground=Line(), people=dict(people), stages=[])
    solver = StageSolver(Budget(inf))
    return solver, solver.state(fight)


def boxes_through(rules: ShadowRules, strike: Strike, soaking: Stats) -> Points:
    """With no defense action and no Edge."""
    return _points(rules, strike.pool, net(strike.base_defense), strike.dv, soaking, strike.house, strike.spell)


@lru_cache(maxsize=1 << 12)
def _points(
    rules: ShadowRules, pool: int, defense: int, dv: DamageValue, soaking: Stats, house: AttackRules, spell: str
) -> Points:
    solver, start = _trial_fight(rules, soaking)
    strike = Strike(
        _TARGET, pool, 0, dv, 0, (Modifier("defense", defense),), False, False, False, "", house, spell=spell
    )
    dealt = damage_dealt(solver, solver.then(start, [AttackThrows(_ATTACKER, (strike,), NONE, NONE)]), _TARGET)
    return tuple([(boxes, chance) for boxes, chance in dealt.items() if boxes])

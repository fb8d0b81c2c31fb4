"""One target under an action's attacks, taken in the order declared, with a fixed defense."""

from collections.abc import Iterable
from typing import NamedTuple

from affray.engine.branching import Chances, merged
from affray.engine.conditions import DOWN
from affray.engine.modifiers import net
from affray.engine.table import Table
from affray.rules.sr6.chances import after_boxes, alone, boxes_through, hits_of, hits_spending
from affray.rules.sr6.defense import DefenseChoice
from affray.rules.sr6.edge import AFTER_THE_THROW
from affray.rules.sr6.exchange import Strike, defense_pools, take_action
from affray.rules.sr6.monitors import Monitors
from affray.rules.sr6.runner import Runner, ShadowFight

Actions = tuple[int, int, bool]  # Majors left, Minors spent, and whether they are on Full Defense


class Standing(NamedTuple):
    """After some of the attacks."""

    bodies: Chances[tuple[Actions, Monitors]]
    dealt: Chances[tuple[Actions, int]]
    hits: tuple[float, ...]

    @property
    def worth(self) -> tuple[float, float]:
        """To the attacker: the chance that they are down, and then the boxes dealt on average."""
        down = sum([chance for (_, body), chance in self.bodies.items() if body.condition in DOWN])
        return down, sum([boxes * chance for (_, boxes), chance in self.dealt.items()])


class Target:
    """They meet each attack that has a hit, while they can pay. Wounds come after all the defenses."""

    def __init__(self, fight: ShadowFight, attacker: Runner, c: Runner, defense: str) -> None:
        self._fight, self._attacker, self._c, self._defense = fight, attacker, c, defense
        actions = _actions(c)
        self._after: dict[tuple[tuple[Strike, str], ...], Standing] = {
            (): Standing({(actions, c.body): 1.0}, {(actions, 0): 1.0}, ())
        }
        self._met: dict[tuple[Actions, Strike, str], list[tuple[Actions, int | None, float]]] = {}

    def under(self, attacks: Iterable[tuple[Strike, str]]) -> Standing:
        """Each attack comes with the Edge spend for it, if any."""
        if (key := tuple(attacks)) not in self._after:
            before, (strike, spend) = self.under(key[:-1]), key[-1]
            actions = merged((actions, chance) for (actions, _), chance in before.dealt.items())
            met = {had: self._meet(had, strike, spend) for had in actions}
            self._after[key] = Standing(
                merged(
                    ((left, after_boxes(body, strike.dv, boxes)), p * q)
                    for (had, body), p in before.bodies.items()
                    for left, boxes, q in met[had]
                ),
                merged(
                    ((left, so_far + (boxes or 0)), p * q)
                    for (had, so_far), p in before.dealt.items()
                    for left, boxes, q in met[had]
                ),
                (*before.hits, sum(p * q for had, p in actions.items() for _, n, q in met[had] if n is not None)),
            )
        return self._after[key]

    def _meet(self, had: Actions, strike: Strike, spend: str) -> list[tuple[Actions, int | None, float]]:
        if (key := (had, strike, spend)) not in self._met:
            if spend in AFTER_THE_THROW and strike.pool:
                made = dict(hits_spending(self._fight, self._attacker, strike.pool, spend))
            else:
                made = dict(hits_of(strike.pool, strike.explodes))
            unmet = made.pop(0, 0.0)
            fight = alone(self._fight, self._c)
            c = fight[self._c.id]
            c.majors, c.minors_spent, c.full_defense = had
            defense = DefenseChoice(fight, c, self._attacker.id, [1], strike.melee).fixed(self._defense)
            take_action(fight, c, defense, False, Table())
            stopped = hits_of(net(defense_pools(c, defense, [strike], False)[0]))
            through = boxes_through(strike.dv, made, stopped, c.figures.body)
            self._met[key] = [(had, None, unmet), *((_actions(c), boxes, chance) for boxes, chance in through.items())]
        return self._met[key]


def _actions(c: Runner) -> Actions:
    return c.majors, c.minors_spent, c.full_defense

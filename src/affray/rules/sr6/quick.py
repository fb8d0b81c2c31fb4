"""A lone attack in a simulation, which never pauses: the steps of `exchange` and `soak` with no stages between them."""

from functools import lru_cache

from affray.engine.fight import Stages
from affray.engine.modifiers import Modifiers, net
from affray.engine.questions import Throw
from affray.engine.table import Table
from affray.rules.sr6.defense import DefenseChoice, defense_pool
from affray.rules.sr6.edge import LEAST_TO_ATTACK, LEAST_TO_DEFEND, EdgeChoice, Seen, purse_of, spend_edge, usual_spend
from affray.rules.sr6.exchange import Strike, Volley, landed, reading_for, take_action, to_stop
from affray.rules.sr6.monitors import ZAP_ROUNDS, wounded
from affray.rules.sr6.pools import Handful, pool_throw
from affray.rules.sr6.runner import Figures, Runner, ShadowFight
from affray.rules.sr6.soak import Blow, Soak, check_nerve, soaked


@lru_cache(maxsize=1 << 9)
def _throw(kind: str, count: int, may_spend: bool) -> Throw[Handful] | None:
    """It names nobody, so that everyone shares it."""
    return pool_throw("", count, kind, (), reading_for(False, may_spend))


@lru_cache(maxsize=1 << 12)
def _defense_throw(figures: Figures, guard: Modifiers, move: str, full: bool, may_spend: bool) -> Throw[Handful] | None:
    return _throw("defense", net(defense_pool(figures, guard, move, full)), may_spend)


def straight_through(fight: ShadowFight, attacker: Runner, strike: Strike, table: Table) -> Stages:
    """For an attack with no Edge declared. The defender takes their default or nothing, so they add none either."""
    c = fight.people[strike.target]
    if strike.edgeless or not c.standing:
        return (Volley(attacker.id, (strike,)),)

    made = stopped = 0
    points = purse_of(fight, attacker).points
    may_spend = points >= LEAST_TO_ATTACK
    if throw := _throw("attack", strike.pool, may_spend):
        handful = table.throw(throw)
        if may_spend and usual_spend(handful, None, points):
            handful = _pressed(fight, attacker, "reactions", points, Seen(handful, (), ()), table)
        made = handful.hits

    if made:
        defense = table.choose(DefenseChoice(fight, c, attacker.id, (made,), strike.melee))
        take_action(fight, c, defense, False, table)
        points = purse_of(fight, c).points
        may_spend = points >= LEAST_TO_DEFEND
        if throw := _defense_throw(c.figures, strike.guard, defense.move, c.full_defense, may_spend):
            handful = table.throw(throw)
            if may_spend and (short := to_stop(made) - handful.hits) > 0 and usual_spend(handful, short, points):
                handful = _pressed(fight, c, "defense", points, Seen(handful, (), (), short), table)
            stopped = handful.hits

    net_hits, dv = landed(made, stopped), strike.dv
    table.attacked(1, net_hits is not None)
    if net_hits is None:
        return ()
    # A zap changes the order of play.
    if dv.electric or not (throw := _throw("soak", c.figures.body, False)):
        return (Soak("", (Blow(c.id, dv.plus(net_hits)),)),)
    if boxes := soaked(dv.boxes + net_hits, table.throw(throw).hits):
        c.body = wounded(c.body, dv.of(boxes), ZAP_ROUNDS)
        check_nerve(c, table)
    return ()


def _pressed(fight: ShadowFight, c: Runner, kind: str, points: int, seen: Seen, table: Table) -> Handful:
    """Their standing order has the last word."""
    return spend_edge(fight, c, table.choose(EdgeChoice(c.id, kind, points, (seen,))), seen, table)

"""Major and Minor actions. One kind is traded for the other when it runs short."""

from affray.engine.fight import Stage, Stages
from affray.engine.table import Table
from affray.errors import Illegal
from affray.names import counted
from affray.rules.sr6.runner import Runner, ShadowFight
from affray.values import Value

MINORS_A_MAJOR = 4


class Cost(Value, frozen=True):
    majors: int = 0
    minors: int = 0

    def __str__(self) -> str:
        parts = (counted(self.majors, "Major") * bool(self.majors), counted(self.minors, "Minor") * bool(self.minors))
        return " and ".join(filter(None, parts)) or "no action"


FREE_ACTION, MAJOR, MINOR = Cost(), Cost(1), Cost(0, 1)


def price(c: Runner, cost: Cost) -> Cost | None:
    """What they would pay after any trade, or None if they cannot."""
    majors, minors = c.majors, c.minors
    if cost.majors > majors:
        cost = Cost(majors, cost.minors + MINORS_A_MAJOR * (cost.majors - majors))
    elif cost.minors > minors:
        cost = Cost(cost.majors + cost.minors - minors, minors)
    else:
        return cost
    return cost if cost.majors <= majors and cost.minors <= minors else None


def left(c: Runner) -> Cost:
    return Cost(c.majors, c.minors)


def afford(c: Runner, cost: Cost, why: str = "") -> Cost:
    paid = price(c, cost)
    if paid is None:
        raise Illegal(f"That takes {cost}{f' ({why})' if why else ''}, and {c.name} has {left(c)} left.")
    return paid


def can_go_on(c: Runner, paid: Cost) -> bool:
    """Whether another Major is within reach afterwards."""
    return c.majors > paid.majors or c.minors - paid.minors >= MINORS_A_MAJOR


def pay(c: Runner, cost: Cost, table: Table) -> None:
    # The referee may have taken actions away since it was declared.
    paid = price(c, cost) or left(c)
    c.majors -= paid.majors
    c.minors_spent += paid.minors
    if paid.majors < cost.majors:
        table.say("{@} trades {} Minors for a Major.", c.id, MINORS_A_MAJOR, secret=c.id)
    elif paid.majors > cost.majors:
        table.say("{@} trades a Major for a Minor.", c.id, secret=c.id)


class Pay(Stage, frozen=True):
    cost: Cost

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        pay(fight[self.who], self.cost, table)
        return ()

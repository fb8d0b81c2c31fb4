"""Initiative, and the Major and Minor actions of a round."""

from collections.abc import Sequence

from affray.dice.readings import total
from affray.engine.effects.facts import dms_of
from affray.engine.effects.rule import (
    INITIATIVE,
)
from affray.engine.fight import Stage, Stages
from affray.engine.maps.visibility import lift_surprise
from affray.engine.modifiers import itemize, net
from affray.engine.questions import REFEREE, Throw
from affray.engine.table import Table
from affray.engine.words import Words
from affray.errors import Illegal
from affray.names import counted
from affray.rules.sr6.characters.runner import Runner, ShadowFight
from affray.rules.sr6.edge import share_edits
from affray.values import Value

MINORS_A_MAJOR = 4


def shift_initiative(fight: ShadowFight, c: Runner) -> bool:
    """Bring the modifiers up to date, and say if that moved it. The throw, or an edit of it, stands all fight."""
    shift = net(dms_of(fight, c, INITIATIVE)) + c.quickened
    if c.initiative is None or shift == c.initiative_shift:
        return False
    c.initiative, c.initiative_shift = c.initiative - c.initiative_shift + shift, shift
    return True


def throw_initiative(fight: ShadowFight, people: Sequence[Runner], table: Table) -> None:
    """Once a fight. Ties go by Edge, Reaction and Intuition (sr6.md, "Rounds and actions")."""
    if newcomers := [c for c in people if c.initiative is None]:
        thrown = table.throw_all([_initiative_throw(fight, c) for c in newcomers])
        for c, pips in zip(newcomers, thrown, strict=True):
            c.initiative = pips + net(c.stats.initiative)
    for c in people:
        shift_initiative(fight, c)
        c.tiebreak = c.stats.tiebreak


def _initiative_throw(fight: ShadowFight, c: Runner) -> Throw[int]:
    def tell(pips: int) -> Words:
        added = c.stats.initiative + dms_of(fight, c, INITIATIVE)
        return ("{} = {} ({})", f"{net(added):+}", pips + net(added), itemize(added))

    return Throw(c.id, total(c.stats.initiative_dice), "initiative", (), tell)


class Refresh(Stage, frozen=True):
    """A new round gives back the actions (sr6.md, "Rounds and actions")."""

    def run(self, fight: ShadowFight, table: Table) -> Stages:
        for c in fight.people.values():
            if fight.round > 1:
                c.majors, c.minors_spent, c.moved, c.aimed, c.full_defense = 1, 0, False, False, False
                c.ran = c.avoided = False
            if c.effects or fight.effects or fight.rules.written.rules:
                c.minors_spent -= net(dms_of(fight, c, INITIATIVE, "minors"))
        if fight.round == 1:
            share_edits(fight)
            return ()
        if fight.surprise and any(c.standing and c.last_turn < fight.round - 1 for c in fight.people.values()):
            lift_surprise(fight, table, "Surprise is over.")
        return ()


REFRESH = Refresh(REFEREE)


class Cost(Value, frozen=True):
    majors: int = 0
    minors: int = 0

    def __str__(self) -> str:
        parts = [counted(n, kind) for n, kind in ((self.majors, "Major"), (self.minors, "Minor")) if n]
        return " and ".join(parts) or "no action"


FREE_ACTION, MAJOR, MINOR = Cost(), Cost(1), Cost(0, 1)


def price(c: Runner, cost: Cost) -> Cost | None:
    """What they would pay after any trade, or None if they cannot (sr6.md, "Rounds and actions")."""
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

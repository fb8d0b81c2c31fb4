"""What a dose from a cloud goes on to do, as the odds follow it (areas.md, "Odds")."""

from affray.engine.areas.landing import Breathe, doses_of
from affray.engine.fight import Stage, Stages
from affray.engine.ruleset import AnyFight
from affray.engine.table import Table

_MOST_ROUNDS = 10


class Linger(Stage, frozen=True):
    """A later round's start, for the effects that they have gained."""

    had: frozenset[str]
    later: int = 1

    def sole_target(self) -> str:
        return self.who

    def run(self, fight: AnyFight, table: Table) -> Stages:
        c = fight[self.who]
        gained = [a for a in c.effects if a.effect.key not in self.had and not 0 < a.rounds < self.later]
        doses = doses_of(fight, c, tuple(gained))
        if not doses or self.later > _MOST_ROUNDS:
            return ()
        return (*doses, Linger(self.who, self.had, self.later + 1))


def with_lingering(fight: AnyFight, own: Stages) -> Stages:
    """The stages of one victim."""
    if not isinstance(last := own[-1], Breathe):
        return own
    return (*own, Linger(last.who, frozenset([active.effect.key for active in fight[last.who].effects])))

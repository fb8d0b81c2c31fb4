"""The whole state of a fight, and the stages that move it on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from affray.engine.combatant import REMOVED, Combatant, standing
from affray.engine.effects.rule import ActiveEffects
from affray.engine.modifiers import Modifier
from affray.engine.table import Table
from affray.ground import Ground
from affray.values import Value


class HasCovers(Protocol):
    """All that a fight itself asks of its `RuleSet`."""

    covers: ClassVar[Mapping[str, int]]


C = TypeVar("C", bound=Combatant, covariant=True)
R = TypeVar("R", bound=HasCovers, covariant=True)

ROUND_LIMIT = 100
MOST_ROUNDS = 10_000  # however often the referee plays on


class Stage(Value, frozen=True):
    """A short step of the rules, waiting on the fight's stack.

    A live table reruns a stage from its start after each pause, so a stage asks first and changes
    the fight last. It is dropped if the referee removes `who`.
    """

    who: str

    in_odds: ClassVar[bool] = True  # False for a reaction, and for what follows the wounds: the odds leave them out
    moves: ClassVar[bool] = False  # so an effect that forbids moving forbids it

    def run(self, fight: Fight[Any, Any], table: Table) -> Stages:
        """Do the step, and return the stages that follow from it, first to last."""
        raise NotImplementedError

    def adjusted(self, modifier: Modifier) -> Stage | None:
        """This stage with the referee's extra DM, if it is an attack waiting for its dice."""
        return None

    def thrown_for(self) -> tuple[str, ...]:
        """Whom the referee's dice are for, if a throw names nobody. No player waits on dice for the unseen."""
        return (self.who,)

    def sole_target(self) -> str:
        """The one other person whom it and its sequel concern, if it may be run before earlier wounds are taken.

        The odds then follow each target apart from the others.
        """
        return ""


Stages = tuple[Stage, ...]


class Outcome(Value, frozen=True):
    winner: str | None
    reason: str


class Fight(Struct, Generic[C, R], kw_only=True):
    rules: R
    ground: Ground
    people: dict[str, C]
    stages: list[Stage]  # the next one is last
    title: str = ""
    allies: tuple[tuple[str, ...], ...] = ()
    neutral: tuple[str, ...] = ()
    round: int = 0
    limit: int = ROUND_LIMIT
    waiting: tuple[str, ...] = ()  # who still has a turn this round, in order
    acting: str = ""
    effects: ActiveEffects = ()  # on the scene, or on an area
    turns_awaited: tuple[str, ...] = ()  # those whose turn ends an effect
    surprise: str = ""  # the side that has free rounds
    game_state: Any = None  # a game's own immutable state that belongs to no one combatant
    played_on: bool = False  # the referee turned down the ending
    outcome: Outcome | None = None
    stages_on_hold: int = 0  # once it is over, how many stages are kept in case it is reopened

    def __getitem__(self, who: str) -> C:
        return self.people[who]

    def copy(self) -> Fight[C, R]:
        people = dict(zip(self.people, map(replace, self.people.values()), strict=True))
        return replace(self, people=people, stages=self.stages[:])

    def key(self) -> tuple[Any, ...]:
        """Hashable, and equal for equal states under the same rules."""
        _, ground, people, stages, *rest = astuple(self)
        return (ground, tuple(map(astuple, people.values())), tuple(stages), *rest)

    def push(self, *stages: Stage) -> None:
        self.stages.extend(reversed(stages))

    @property
    def running(self) -> bool:
        return len(self.stages) > self.stages_on_hold

    def step(self, table: Table) -> None:
        stage = self.stages.pop()
        if not stage.who or self.people[stage.who].left != REMOVED:
            self.stages += stage.run(self, table)[::-1]

    def play_out(self, table: Table) -> None:
        while self.running:
            self.step(table)

    def name(self, who: str) -> str:
        return self.people[who].name if who else "The referee"

    def removed(self, who: str) -> bool:
        return bool(who) and self.people[who].left == REMOVED

    def roster(self) -> list[C]:
        return [c for c in self.people.values() if c.left != REMOVED]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.roster()))

    def camp(self, side: str) -> str:
        """The side that an alliance is known by."""
        for alliance in self.allies:
            if side in alliance:
                return alliance[0]
        return side

    def camps(self) -> list[str]:
        """The sides that can win."""
        return list(dict.fromkeys(self.camp(side) for side in self.sides() if side not in self.neutral))

    def hostile(self, a: str, b: str) -> bool:
        if a == b or a in self.neutral or b in self.neutral:
            return False
        return not self.allies or self.camp(a) != self.camp(b)

    def surprised(self, c: Combatant) -> bool:
        return bool(self.surprise) and self.camp(c.side) != self.camp(self.surprise)

    def enemies(self, of: Combatant) -> list[C]:
        """Those still standing that `of` knows about, nearest first. If any are in sight, only those."""
        side, ground = of.side, self.ground
        found = standing([c for c in self.people.values() if c.side != side and not c.hidden])
        if self.allies or self.neutral:
            found = [c for c in found if self.hostile(side, c.side)]
        if len(found) < 2:
            return found
        # Rotate the list, or of enemies who are equally near, the first in the scenario would always be shot at.
        if first := of.tactic_seed % len(found):
            found = found[first:] + found[:first]
        if ground.mapped:
            found = [c for c in found if ground.sees(of, c)] or found
        return ground.nearest_first(of, found)

    def neighbors(self, target: Combatant, firer: Combatant) -> list[C]:
        if not (beside := self.ground.neighbors(target, self.people.values())):
            return beside
        return [c for c in standing(beside) if not c.hidden and c.id != firer.id and self.ground.sees(firer, c)]

    def cover(self, firer: Combatant, target: Combatant, melee: bool = False) -> int:
        """The target's own, or the game's plain cover if the ground gives it and it is better."""
        if self.ground.mapped and not melee and self.ground.shelters(firer, target):
            return max(target.cover, self.rules.covers["cover"])
        return target.cover

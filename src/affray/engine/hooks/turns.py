"""A game's rounds and its order of play."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from affray.engine.combatant import C
from affray.engine.conditions import HELPLESS
from affray.engine.effects.facts import forbidding
from affray.engine.effects.rule import (
    ACTING,
)
from affray.engine.fight import Fight, Stages
from affray.engine.table import Table


class TurnHooks(Generic[C]):
    simultaneous: ClassVar[bool] = False  # whoever could act at the start of a round still acts
    highest_first: ClassVar[bool] = False

    def opening(self, fight: Fight[C, Any]) -> Stages:
        return ()

    def upkeep(self, fight: Fight[C, Any]) -> Stages:
        """What starts a round, before initiative."""
        return ()

    def initiative(self, fight: Fight[C, Any], people: Sequence[C], table: Table) -> None:
        """Set `initiative`, `tiebreak` and `tie_dice` for people about to be given a turn this round."""
        raise NotImplementedError

    def share_initiative(self, fight: Fight[C, Any], c: C, leader: C) -> None:
        """Give someone who `follows` their squad's place in the order."""
        c.initiative, c.tiebreak, c.tie_dice = leader.initiative, leader.tiebreak, leader.tie_dice

    def rank(self, c: C) -> tuple[Any, ...]:
        initiative = c.initiative or 0
        return (-initiative if self.highest_first else initiative, c.tiebreak)

    def keeps_turn(self, c: C) -> bool:
        return c.present if self.simultaneous else c.standing

    def next_up(self, fight: Fight[C, Any], table: Table) -> str:
        return fight.waiting[0]

    def second_turns(self, fight: Fight[C, Any]) -> tuple[str, ...]:
        """Asked when nobody is left waiting: who is given another turn before the round ends."""
        return ()

    def turn(self, fight: Fight[C, Any], actor: C) -> Stages:
        """The stages of one turn. `RuleSet` gives the usual: actions, until one ends it."""
        raise NotImplementedError

    def able(self, fight: Fight[C, Any], c: C) -> bool:
        """Whether they can go on with what they are doing."""
        if (c.effects or fight.effects) and forbidding(fight, c, ACTING):
            return False
        return c.present and (c.body.condition not in HELPLESS or (self.simultaneous and fight.acting == c.id))

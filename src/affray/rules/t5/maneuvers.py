"""Moving, evading and changing weapon."""

from msgspec.structs import replace

from affray.engine.actions import Action, Plan
from affray.engine.combatant import FLED
from affray.engine.fight import Stage, Stages
from affray.engine.maps.doors import work_door
from affray.engine.moves import Announce, Leave, Move, heading, route
from affray.engine.table import Table
from affray.engine.words import Words
from affray.errors import Illegal, Inapplicable
from affray.ground import Place
from affray.rules.t5.fighter import Fighter
from affray.rules.t5.options import T5Fight

SPEEDS = {"walking": 1, "running": 2}
GAITS = tuple(SPEEDS)
MOVE_METRES = (0.0, 83.0, 167.0)  # metres in a round, by speed
_VERBS = ("", "walk", "run")


class WalkOrRun(Stage, frozen=True):
    speed: int
    way: tuple[Place, ...]
    words: Words

    in_odds = False
    moves = True

    def run(self, fight: T5Fight, table: Table) -> Stages:
        mover = fight[self.who]
        if mover.stopped:
            return ()
        mover.speed = mover.moved = self.speed
        mover.prone = False
        table.say(*self.words, kind="action")
        return (Move(self.who, self.way),)


class Evade(Stage, frozen=True):
    def run(self, fight: T5Fight, table: Table) -> Stages:
        fight[self.who].evading = True
        table.say("{@} evades.", self.who, kind="action")
        return ()


def moving(fight: T5Fight, actor: Fighter, action: Action, speed: int) -> Stages:
    """One move a turn, at a walk or a run (t5.md, "Moving")."""
    if actor.moved:
        raise Illegal(f"{actor.name} has moved this turn.")
    way = route(fight, actor, replace(action, name=_VERBS[speed]), MOVE_METRES[speed])
    return (WalkOrRun(actor.id, speed, way, ("{@} {}s {}.", actor.id, _VERBS[speed], heading(fight, actor, way))),)


def plan_move(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    speed = _VERBS.index(action.name)
    stages = moving(fight, actor, action, speed)
    if "evading" in action.words:  # Ruling: an evader does not attack.
        return Plan((*stages, Evade(actor.id)))
    return Plan(stages, ends_turn=False, allowance=MOVE_METRES[speed])


def plan_door(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    return Plan((work_door(fight, actor, action),), ends_turn=False)


def plan_evade(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    return Plan((Evade(actor.id),))


def plan_flee(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    running = moving(fight, actor, Action("run", words=("away",)), 2)
    return Plan((Announce(actor.id, ("{@} breaks off.", actor.id)), *running, Leave(actor.id, FLED)))


def plan_draw(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    others = [carried.weapon.name for carried in actor.weapons[1:]]
    if not others:
        raise Inapplicable(f"{actor.name} has no other weapon.")
    name = action.weapons[0] if action.weapons else others[0]
    if name not in others:
        raise Illegal(f"{name} needs no drawing.")
    return Plan((Draw(actor.id, name),), ends_turn=False)


class Draw(Stage, frozen=True):
    weapon: str

    def run(self, fight: T5Fight, table: Table) -> Stages:
        if carried := fight[self.who].carrying(self.weapon):
            fight[self.who].draw(carried)
            table.say("{@} changes weapon ({}).", self.who, self.weapon, kind="action")
        return ()

"""The actions that are not attacks."""

from affray.engine.actions import Action, Plan
from affray.engine.combatant import FLED
from affray.engine.fight import Stage, Stages
from affray.engine.maps.doors import work_door
from affray.engine.moves import Announce, Leave, Move, heading, route, running_away
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable
from affray.rules.megatraveller.attacks import chosen_weapon, free_to_act
from affray.rules.megatraveller.fighter import FRESH_TURN, Fighter
from affray.rules.megatraveller.options import MegaFight
from affray.rules.traveller.bands import SQUARE
from affray.rules.traveller.gear.readying import Reload, check_can_refill

WALK = 10 * SQUARE
SPEEDS = {"walk": 1, "evade": 1, "run": 2, "flee": 2}


def _whole_turn(actor: Fighter, what: str) -> None:
    if actor.turn != FRESH_TURN:
        raise Illegal(f"{what} takes the whole turn.")


def evades(action: Action) -> bool:
    return action.name == "evade" or "evading" in action.words


def plan_move(fight: MegaFight, actor: Fighter, action: Action) -> Plan:
    """A walk or a run, before or after the attack (megatraveller.md, "A turn")."""
    speed, evading = SPEEDS[action.name], evades(action)
    if actor.turn.moved:
        raise Illegal(f"{actor.name} has moved this turn.")
    if evading:  # Ruling: evading takes the place of the attack.
        free_to_act(actor)
    if actor.turn.acted and 0 < actor.speed < speed:
        raise Illegal("The attack was made at a walk.")
    way = route(fight, actor, action, speed * WALK)
    manner = ", evading" if "evading" in action.words else ""
    words = ("{@} {}s {}{}.", actor.id, action.name, heading(fight, actor, way), manner)
    stages = (Announce(actor.id, words), Move(actor.id, way))
    return Plan(stages, ends_turn=evading or actor.turn.acted, allowance=speed * WALK)


def plan_door(fight: MegaFight, actor: Fighter, action: Action) -> Plan:
    free_to_act(actor)
    return Plan((work_door(fight, actor, action),), ends_turn=actor.turn.moved)


def plan_flee(fight: MegaFight, actor: Fighter, action: Action) -> Plan:
    _whole_turn(actor, "Fleeing")
    return Plan((*running_away(fight, actor, SPEEDS["flee"] * WALK), Escape(actor.id)))


class Escape(Stage, frozen=True):
    """Someone interrupted does not get away this turn."""

    def run(self, fight: MegaFight, table: Table) -> Stages:
        return (Leave(self.who, FLED),) if fight.acting == self.who else ()


def plan_reload(fight: MegaFight, actor: Fighter, action: Action) -> Plan:
    """Reloading takes a round (megatraveller.md, "A turn")."""
    _whole_turn(actor, "Reloading")  # Ruling: it leaves no time to move.
    gun = chosen_weapon(fight, actor, action.weapons)
    if not gun.magazine:
        raise Inapplicable(f"{actor.name} has nothing in hand to reload.")
    check_can_refill(actor, gun)
    return Plan((Reload(actor.id, gun.name),))

"""The actions that are not attacks."""

from msgspec.structs import replace

from affray.engine.actions import Action, Plan
from affray.engine.combatant import FLED
from affray.engine.fight import Stage, Stages
from affray.engine.maps.doors import work_door
from affray.engine.moves import Announce, Leave, Move, heading, route
from affray.engine.table import Table
from affray.errors import Illegal, Inapplicable
from affray.rules.megatraveller.attacks import chosen_weapon, free_to_act
from affray.rules.megatraveller.fighter import FRESH_TURN, Fighter
from affray.rules.megatraveller.options import MegaFight
from affray.rules.traveller.bands import SQUARE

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
    if action.metres and action.metres > speed * WALK:
        raise Illegal(f"A {action.name} covers at most {speed * WALK:g} m.")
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
    way = route(fight, actor, Action("run", words=("away",)), SPEEDS["flee"] * WALK)
    running = Announce(actor.id, ("{@} runs for it.", actor.id))
    return Plan((running, Move(actor.id, way), Escape(actor.id)))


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
    if not gun.magazine.can_refill:
        raise Illegal(f"{gun.name} is full." if gun.magazine.spare != 0 else f"{actor.name} has no spare ammo.")
    return Plan((Reload(actor.id, gun.name),))


class Reload(Stage, frozen=True):
    gun: str

    def run(self, fight: MegaFight, table: Table) -> Stages:
        actor = fight[self.who]
        gun = chosen_weapon(fight, actor, (self.gun,))
        actor.draw(replace(gun, magazine=gun.magazine and gun.magazine.refilled()))
        table.say("{@} reloads ({}).", self.who, self.gun, kind="action")
        return ()

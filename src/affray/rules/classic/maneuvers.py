"""The actions that are not attacks."""

from msgspec.structs import replace

from affray.engine.actions import Action, Plan
from affray.engine.combatant import FLED
from affray.engine.fight import Stage, Stages
from affray.engine.maps.doors import OPEN, work_door
from affray.engine.moves import Announce, Leave, Move, heading, route, running_away
from affray.engine.play.turns import line_up
from affray.engine.table import Table
from affray.engine.words import private
from affray.errors import Illegal, Inapplicable
from affray.names import fold
from affray.rules.classic.attack import chosen_weapon
from affray.rules.classic.differences import ClassicFight
from affray.rules.classic.fighter import Fighter, free_to_act
from affray.rules.classic.watching import OUTDRAWN_SHOTS
from affray.rules.traveller.bands import SQUARE
from affray.rules.traveller.gear.readying import Draw, check_can_refill

WALK, CRAWL = 8 * SQUARE, 2 * SQUARE
HOLD = 20


class Posture(Stage, frozen=True):
    speed: int
    evading: bool
    prone: bool

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        actor = fight[self.who]
        actor.speed, actor.evading, actor.prone = self.speed, self.evading, self.prone
        actor.still = False
        return ()


def plan_move(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    """A walk is 12 m at speed 1, and a run 24 m at speed 2 (classic.md, "Moving")."""
    evading = "evading" in action.words
    if actor.turn.moved:
        raise Illegal(f"{actor.name} has moved this turn.")
    if action.name != "walk" or evading:
        free_to_act(actor)
    speed = {"crawl": 0, "walk": 1, "run": actor.pace}[action.name]
    if speed > actor.pace or (action.name == "run" and speed < 2):
        raise Inapplicable(f"{actor.name} is too slow to {action.name}.")
    allowance = CRAWL if action.name == "crawl" else speed * WALK  # Ruling: a crawl is 3 m, at speed 0, and prone.
    way = route(fight, actor, action, allowance)
    words = ("{@} {}s {}{}.", actor.id, action.name, heading(fight, actor, way), ", evading" if evading else "")
    stages = (Posture(actor.id, speed, evading, action.name == "crawl"), Announce(actor.id, words), Move(actor.id, way))
    return Plan(stages, ends_turn=action.name != "walk" or evading or actor.turn.acted, allowance=allowance)


def plan_evade(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    free_to_act(actor)
    return Plan((_evade(actor), Announce(actor.id, ("{@} evades.", actor.id))))


def _evade(actor: Fighter) -> Stage:
    return Posture(actor.id, speed=1 if actor.turn.moved else 0, evading=not actor.is_robot, prone=actor.prone)


def plan_flee(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    if actor.turn.moved or actor.turn.acted:
        raise Illegal("Fleeing takes the whole turn.")
    running = Posture(actor.id, actor.pace, evading=False, prone=False)
    return Plan((running, *running_away(fight, actor, actor.pace * WALK), OUTDRAWN_SHOTS, Leave(actor.id, FLED)))


def plan_reload(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    """Reloading counts as evading (classic.md, "Moving")."""
    free_to_act(actor)
    gun = chosen_weapon(fight, actor, action)
    if not gun.magazine or gun.weapon.is_grenade:
        raise Inapplicable(f"{actor.name} has nothing in hand to reload.")
    ammo = next((kind for kind in gun.weapon.ammunition if fold(kind) in action.words), None)
    if action.words and not ammo:
        raise Illegal(f"{gun.name} does not take that ammunition.")
    if ammo in (None, gun.ammo):
        check_can_refill(actor, gun)
    return Plan((_evade(actor), Reload(actor.id, ammo or gun.ammo)))


class Reload(Stage, frozen=True):
    ammo: str

    def run(self, fight: ClassicFight, table: Table) -> Stages:
        actor = fight[self.who]
        gun = actor.weapons[0]
        assert gun.magazine
        actor.reloading += 1
        if actor.reloading < gun.weapon.reload:
            table.say("{@} is reloading: round {} of {}.", self.who, actor.reloading, gun.weapon.reload, kind="action")
        else:
            actor.reloading = 0
            actor.draw(replace(gun, ammo=self.ammo, magazine=gun.magazine.refilled()))
            table.say("{@} reloads.", self.who, kind="action")
        return ()


def plan_draw(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    free_to_act(actor)
    if len(actor.weapons) < 2:
        raise Inapplicable(f"{actor.name} has no other weapon.")
    carried = chosen_weapon(fight, actor, action) if action.weapons else actor.weapons[1]
    if carried not in actor.weapons[1:]:
        raise Illegal(f"{carried.name} needs no drawing.")
    return Plan((Draw(actor.id, carried),))


def plan_door(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    free_to_act(actor)
    if fight.ground.mapped or action.name != OPEN:
        return Plan((work_door(fight, actor, action),), ends_turn=actor.turn.moved)
    return Plan((Announce(actor.id, ("{@} opens {}.", actor.id, action.note or "a door")),))


def plan_hold(fight: ClassicFight, actor: Fighter, action: Action) -> Plan:
    """Act at initiative + 20 (ct-simple.md, "Actions")."""
    # Ruling: once a round, before anything else.
    if actor.held == fight.round:
        raise Illegal(f"{actor.name} has held once this round.")
    if actor.turn.begun:
        raise Illegal(f"{actor.name} has begun this turn.")
    return Plan((Hold(actor.id),))


class Hold(Stage, frozen=True):
    def run(self, fight: ClassicFight, table: Table) -> Stages:
        actor = fight[self.who]
        actor.held, actor.initiative = fight.round, (actor.initiative or 0) + HOLD
        table.say("{@} holds{}.", self.who, private(self.who, (" until {}", actor.initiative)), kind="action")
        line_up(fight, (self.who,), table)
        return ()

"""The actions of a Traveller5 turn."""

from msgspec.structs import replace

from affray.engine.actions import MORE, MOVING, Action, Plan, Verb
from affray.engine.characters.roster import MOST_COMBATANTS
from affray.engine.maps.doors import door_verbs
from affray.engine.moves import DONE, OTHER, SURRENDER
from affray.errors import Illegal
from affray.rules.t5.attacks import chosen_weapon, speed_of
from affray.rules.t5.brawls import plan_swing
from affray.rules.t5.fighter import Fighter
from affray.rules.t5.maneuvers import GAITS, MOVE_METRES, plan_door, plan_draw, plan_evade, plan_flee, plan_move
from affray.rules.t5.options import T5Fight
from affray.rules.t5.shots import AIMED, AUTO, MODES, SNAP, plan_fire
from affray.rules.t5.suppression import plan_suppress
from affray.rules.traveller.close_work.handling import PULLED
from affray.rules.traveller.close_work.verbs import CLOSE_WORK_VERBS
from affray.rules.traveller.grenades.planning import with_grenades
from affray.rules.traveller.hazards.verbs import HAZARD_VERBS
from affray.rules.traveller.labels import LABELS

_ONE, _ANY, _MANY = (1, 1), (0, 1), (1, MOST_COMBATANTS)
_THEN_MOVE = {"move": GAITS, "direction": ("away",)}
_FIRING = _THEN_MOVE | {"target's state": ("unaware",)}
_MOVING = {"direction": ("away",), "manner": ("evading",)}
_ARMS = ("weapons", "dm", *MOVING)
_LABELS = LABELS | {"dm": "Your Mod", "away": "Move away", "unaware": "Target unaware"}


def plan_usual(fight: T5Fight, actor: Fighter, action: Action) -> Plan:
    """The easiest task that the weapon and the firer's speed allow (t5.md, "At the table")."""
    weapon = chosen_weapon(actor, action, actor.in_hand).weapon
    if not weapon.is_gun:
        if len(action.targets) > 1:
            raise Illegal("A brawl takes one target.")
        return plan_swing(fight, actor, action)
    speed = speed_of(actor, action)
    mode = next(m for m in (AIMED, AUTO, SNAP) if m.allows(speed) and m.suits(weapon))
    return plan_fire(fight, actor, replace(action, name=mode.name))


def _firing(name: str, help: str, *aliases: str, listed: bool = True) -> Verb:
    label = MODES[name].title if name in MODES else ""
    return Verb(name, help, plan_fire, _MANY, _FIRING, _ARMS, aliases, True, listed, label=label, labels=_LABELS)


_USUAL = _firing("attack", "the easiest attack with the weapon in hand", "fire", "shoot", "f", listed=False)

_OWN = (
    replace(_USUAL, plan=plan_usual),
    _firing("aimed", "stand still and fire", "aim", "aimedfire"),
    # The menu offers the long name, since `auto` at the prompt hands play to the tactics.
    _firing("autofire", "+1D to the task, +2D damage; may walk", "af"),
    _firing("auto", "short for autofire", listed=False),
    _firing("snap", "+2D to the task, +1D damage; may run", "snapfire"),
    Verb(
        "swing",
        "with a blade or bare hands",
        plan_swing,
        _ONE,
        _THEN_MOVE | {"force": (PULLED,)},
        _ARMS,
        ("brawl", "strike"),
        attack=True,
        label="Brawl",
        labels=_LABELS,
    ),
    Verb(
        "suppress",
        "AutoFire at an arc: attack first each enemy there who attacks",
        plan_suppress,
        _ANY,
        _THEN_MOVE,
        (*_ARMS, "note"),
        labels=_LABELS,
    ),
    Verb("walk", f"up to {MOVE_METRES[1]:g} m, and still attack", plan_move, _ANY, _MOVING, MOVING, ("w", "move")),
    Verb("run", f"up to {MOVE_METRES[2]:g} m, and still SnapFire or brawl", plan_move, _ANY, _MOVING, MOVING),
    Verb("evade", "-1 to be shot, with no attack", plan_evade),
    Verb("draw", "change weapon, and still act", plan_draw, takes=("weapons",), label="Change weapon"),
    *CLOSE_WORK_VERBS,
    *HAZARD_VERBS,
    *door_verbs(plan_door),
    Verb("flee", "run, and leave the fight", plan_flee, leaves=True, under=MORE),
    SURRENDER,
    OTHER,
    DONE,
)
_LOBBING = {"target's state": ("unaware",)}
VERBS = with_grenades(_OWN, _LOBBING, _LOBBING)

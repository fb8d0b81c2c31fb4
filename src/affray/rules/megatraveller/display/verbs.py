"""The actions of a MegaTraveller turn."""

from functools import partial

from affray.engine.actions import MORE, MOVING, Action, Plan, Verb
from affray.engine.maps.doors import door_verbs
from affray.engine.moves import DONE, OTHER, SURRENDER
from affray.errors import Illegal
from affray.rules.megatraveller.attacks import PACES, chosen_weapon
from affray.rules.megatraveller.direct_fire import MODES, MOST_TARGETS, plan_gunfire
from affray.rules.megatraveller.fighter import Fighter
from affray.rules.megatraveller.hand_to_hand import plan_swing
from affray.rules.megatraveller.maneuvers import WALK, plan_door, plan_flee, plan_move, plan_reload
from affray.rules.megatraveller.options import MegaFight
from affray.rules.megatraveller.rounds import POOL_WORDS, plan_swap
from affray.rules.traveller.called_shots import CALLS
from affray.rules.traveller.close_work.handling import PULLED
from affray.rules.traveller.close_work.verbs import CLOSE_WORK_VERBS
from affray.rules.traveller.grenades.planning import with_grenades
from affray.rules.traveller.hazards.verbs import HAZARD_VERBS
from affray.rules.traveller.labels import LABELS

_ONE, _ANY = (1, 1), (0, 1)
_FIRING = {"call": CALLS, "pace": PACES, "number of points": POOL_WORDS}
_SPREAD = {"neighbors": ("alone",)}
_EITHER = _FIRING | _SPREAD | {"mode": MODES}
_STRIKING = {"pace": ("walking",), "blow": ("general",), "force": (PULLED,), "number of points": POOL_WORDS}
_MOVING = {"direction": ("away",), "manner": ("evading",)}
_ARMS, _GUNS = ("weapons", "dm"), ("weapons", "dm", "beside")
_LABELS = LABELS | {"auto": "Autofire", "number of points": "Tactical pool"}
_LABELS |= {word: f"+{points}" for points, word in enumerate(POOL_WORDS, 1)}


def plan_usual(fight: MegaFight, actor: Fighter, action: Action) -> Plan:
    if chosen_weapon(fight, actor, action.weapons).magazine:
        if "general" in action.words:
            raise Illegal("Only an unarmed blow can be a general attack.")
        if PULLED in action.words:
            raise Illegal("Only a blow can be pulled.")
        return plan_gunfire(fight, actor, action)
    if action.word(MODES + CALLS) or action.beside:
        raise Illegal(f"{actor.name} has no gun in hand.")
    return plan_swing(fight, actor, action)


_attack = partial(Verb, targets=_ONE, takes=_ARMS, attack=True, labels=_LABELS)

_OWN = (
    _attack(
        "attack",
        "the usual attack with the weapon in hand",
        plan_usual,
        words=_STRIKING | _EITHER,
        takes=_GUNS,
        aliases=("fire", "shoot", "f"),
        listed=False,
    ),
    _attack(
        "snapshot",
        "one shot, before or after a move",
        plan_gunfire,
        words=_FIRING,
        aliases=("shot",),
    ),
    _attack(
        "autofire",
        "extra attacks, on enemies next to the target or else on the target",
        plan_gunfire,
        words=_FIRING | _SPREAD,
        takes=_GUNS,
        aliases=("auto", "burst", "a"),
    ),
    _attack(
        "rapid",
        "up to three targets, one level harder, emptying the gun",
        plan_gunfire,
        targets=(1, MOST_TARGETS),
        words=_EITHER | {"arc": ("in-arc",)},
        label="Rapid fire",
    ),
    _attack(
        "swing",
        "a blow with a blade, a fist or a gun butt",
        plan_swing,
        words=_STRIKING,
        aliases=("strike",),
        label="Hand to hand",
    ),
    Verb("walk", f"up to {WALK:g} m, and still attack", plan_move, _ANY, _MOVING, MOVING, ("w", "move")),
    Verb("run", f"up to {2 * WALK:g} m, and still fire", plan_move, _ANY, _MOVING, MOVING),
    Verb("evade", "dodge about on the spot, with no attack", plan_move),
    Verb("reload", "a gun, taking the whole turn", plan_reload, takes=("weapons",), reloads=True),
    Verb("swap", "let someone else on this side go first", plan_swap, _ONE, aliases=("next",), label="Swap turns"),
    *CLOSE_WORK_VERBS,
    *HAZARD_VERBS,
    *door_verbs(plan_door),
    Verb("flee", "run, and leave the fight", plan_flee, leaves=True, under=MORE),
    SURRENDER,
    OTHER,
    DONE,
)
_LOBBING = {"pace": PACES, "number of points": POOL_WORDS}
VERBS = with_grenades(_OWN, _LOBBING, _LOBBING)

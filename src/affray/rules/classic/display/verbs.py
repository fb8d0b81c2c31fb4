"""The actions of a Classic turn."""

from functools import partial

from affray.engine.actions import MORE, MOVING, Verb
from affray.engine.maps.doors import door_verbs
from affray.engine.moves import DONE, OTHER, SURRENDER
from affray.names import fold
from affray.rules.classic import maneuvers as do
from affray.rules.classic.attack import MODES, MOST_PULLS, plan_gunfire, plan_swing, plan_usual
from affray.rules.classic.gear.weapons import Gear
from affray.rules.classic.hostages import plan_hostage
from affray.rules.classic.watching import plan_watch
from affray.rules.traveller.called_shots import CALLS
from affray.rules.traveller.close_work.handling import PULLED
from affray.rules.traveller.close_work.verbs import CLOSE_WORK_VERBS
from affray.rules.traveller.hazards.verbs import HAZARD_VERBS
from affray.rules.traveller.labels import LABELS

ONE, ANY = (1, 1), (0, 1)


def classic_verbs(gear: Gear, *, located: bool) -> list[Verb]:
    """Called shots and general attacks need hit locations."""
    walking = {"move": ("walking",)}
    firing = {"mode": MODES, **({"call": CALLS} if located else {})}
    single = {**firing, "neighbors": ("alone",)}
    striking = {**walking, "force": (PULLED,), **({"blow": ("general",)} if located else {})}
    guns = ("weapons", "dm", "beside")
    watching = {"mode": MODES, "scope": ("only",)}
    moving = {"direction": ("away",), "manner": ("evading",)}
    ammunition = {fold(kind): kind for weapon in gear.weapons for kind in weapon.ammunition}
    labels = LABELS | {"numbers": "Attacks", "only": "This person only"}
    attack = partial(Verb, plan=plan_gunfire, targets=ONE, takes=guns, attack=True, labels=labels)
    move = partial(Verb, plan=do.plan_move, targets=ANY, words=moving, takes=MOVING)
    watch = partial(Verb, plan=plan_watch, targets=ANY, words=watching, takes=("squares", "note"), labels=labels)
    return [
        attack(
            "attack",
            "the usual attack with the weapon in hand",
            plan=plan_usual,
            words=single | striking,
            aliases=("fire", "shoot", "f"),
            listed=False,
        ),
        attack("aimed", "stand still and fire, with a bonus", words=single, aliases=("aim",), label="Aimed fire"),
        attack("snapshot", "one shot or burst, before or after a walk", words=single | walking),
        attack(
            "panic",
            "three attacks on one target",
            words=single | walking,
            takes=(*guns, "numbers"),
            aliases=("p",),
            label="Panic fire",
        ),
        attack(
            "rapid",
            "one attack on each of up to three targets",
            targets=(1, MOST_PULLS),
            words=firing | walking | {"arc": ("in-arc",)},
            label="Rapid fire",
            takes=("weapons", "dm"),
        ),
        attack(
            "swing",
            "a blow with a blade, a fist or a gun butt",
            plan=plan_swing,
            words=striking,
            takes=("weapons", "dm"),
            aliases=("strike",),
            label="Strike",
        ),
        move("walk", f"up to {do.WALK:g} m toward someone or away, and still act", aliases=("w", "move")),
        move("run", f"up to {do.WALK:g} m a point of speed ({2 * do.WALK:g} m for a person), and nothing else"),
        move("crawl", f"up to {do.CRAWL:g} m, prone", words={"direction": ("away",)}, under=MORE),
        Verb("evade", "harder to hit, with no attack or parry", do.plan_evade),
        Verb(
            "reload",
            "the gun in hand, evading meanwhile",
            do.plan_reload,
            words={"ammunition": tuple(ammunition)},
            labels=ammunition,
            reloads=True,
        ),
        Verb("draw", "change weapon", do.plan_draw, takes=("weapons",), label="Change weapon"),
        Verb("hold", f"act later, at initiative +{do.HOLD}", do.plan_hold, under=MORE),
        watch("watch", "attack whoever moves or attacks there, after a draw"),
        watch("suppress", "keep firing at a spot, and attack first", under=MORE),
        Verb(
            "hostage",
            "shield yourself with someone in touch, and attack them if an enemy moves or attacks, after a draw",
            plan_hostage,
            ONE,
            {"mode": MODES, **walking},
            aliases=("watch hostage",),
            label="Take hostage",
            labels=labels,
            under=MORE,
        ),
        *CLOSE_WORK_VERBS,
        *HAZARD_VERBS,
        *door_verbs(do.plan_door),
        Verb("flee", "run, and leave the fight", do.plan_flee, leaves=True, under=MORE),
        SURRENDER,
        OTHER,
        DONE,
    ]

"""The actions of close work, and whom each means when it names nobody."""

from functools import partial

from affray.engine.actions import Action, Plan, Verb, is_legal
from affray.rules.traveller.character import Traveller, TravellerFight
from affray.rules.traveller.close_work.dropped import DISARMING, plan_disarm, plan_pick_up
from affray.rules.traveller.close_work.first_aid import plan_aid
from affray.rules.traveller.close_work.holds import GRAB, RELEASE, WRESTLE, held_by, opponent_of
from affray.rules.traveller.close_work.prisoners import plan_bind, plan_coup, plan_untie
from affray.rules.traveller.close_work.wrestling import AIMS, BIND, DRAGGED, PIN, plan_grab, plan_release, plan_wrestle
from affray.rules.traveller.labels import LABELS

CLOSE_WORK = "Close work"
_ONE, _ARMS = (1, 1), ("weapons", "dm")
_LABELS = LABELS | {"aim": "If you win", "drag": f"Drag {DRAGGED:g} m"}
_FOR_ANYONE = ("bind", "untie", "coup", "aid")


def _plan_pin(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    return plan_wrestle(fight, actor, Action(WRESTLE, action.targets, (PIN,), dm=action.dm))


def _plan_bind(fight: TravellerFight, actor: Traveller, action: Action) -> Plan:
    if (held := held_by(fight, actor)) and action.targets == (held.id,):
        return plan_wrestle(fight, actor, Action(WRESTLE, action.targets, (BIND,)))
    return plan_bind(fight, actor, action)


_verb = partial(Verb, targets=_ONE, labels=_LABELS)
_rare = partial(_verb, under=CLOSE_WORK)

CLOSE_WORK_VERBS = (
    _rare(
        GRAB,
        "take hold of someone within touch",
        plan_grab,
        takes=("dm",),
        aliases=("grapple",),
        attack=True,
        wounds=False,
    ),
    _verb(
        WRESTLE,
        "escape a hold, or as the holder pin, bind, disarm or drag",
        plan_wrestle,
        words={"aim": AIMS},
        takes=("dm", "squares"),
        aliases=("escape",),
        attack=True,
        wounds=False,
    ),
    _verb(PIN, "short for wrestle pin", _plan_pin, takes=("dm",), attack=True, wounds=False, listed=False),
    Verb(RELEASE, "let go, and still act", plan_release, aliases=("let go",), label="Let go"),
    _rare(
        "disarm",
        f"a blow at {DISARMING} that knocks their weapon down",
        plan_disarm,
        takes=_ARMS,
        attack=True,
        wounds=False,
    ),
    Verb("pickup", "a weapon that lies within touch", plan_pick_up, takes=("note",), label="Pick up"),
    _rare("bind", "tie up someone who is pinned, unconscious or helpless", _plan_bind, aliases=("tie", "tie up")),
    _verb("untie", "free someone who is bound", plan_untie),
    _rare(
        "coup",
        "kill someone unconscious or helpless",
        plan_coup,
        takes=_ARMS,
        aliases=("coup de grace",),
        label="Coup de grace",
    ),
    _verb(
        "aid",
        "wake or patch up someone within touch",
        plan_aid,
        takes=("dm",),
        aliases=("first aid",),
        label="First aid",
    ),
)


def close_targets(fight: TravellerFight, actor: Traveller, verb: Verb) -> tuple[str, ...]:
    """Empty for any other verb. Ruling: a coup de grace is never meant for a friend who is not named."""
    if verb.name in (WRESTLE, PIN):
        return (other.id,) if (other := opponent_of(fight, actor)) else ()
    if verb.name not in _FOR_ANYONE:
        return ()
    hostile = verb.name in ("bind", "coup")
    others = (c for c in fight.roster() if not c.hidden and fight.hostile(actor.side, c.side) == hostile)
    return tuple(c.id for c in others if is_legal(fight, actor, Action(verb.name, (c.id,))))[:1]

"""Where a move goes, what is in hand, and the buttons for declaring suppression."""

from affray.engine.actions import Action
from affray.engine.forms import caption, in_hand, way_of
from affray.rules.t5.fighter import Fighter
from affray.rules.t5.maneuvers import WalkOrRun
from affray.rules.t5.suppression import Declaration


@caption.register
def _suppression(choice: Declaration, option: Action | None) -> tuple[str, str]:
    if not option:
        return "No", ""
    around = "".join(f" around {choice.fight.name(who)}" for who in option.targets)
    return f"Suppress{around}", option.note


in_hand.register(Fighter, lambda c: (c.in_hand.weapon.name,))
way_of.register(WalkOrRun, lambda stage: stage.way)

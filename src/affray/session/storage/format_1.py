"""What a fight itself held in format 1, and holds no more."""

from typing import Any

from msgspec.structs import replace

from affray.engine.effects.rule import ActiveEffect
from affray.referee.effect_rulings import modifier_effect


def modifiers_as_effects(fight: dict[str, Any]) -> None:
    """The referee's modifiers were one list, each with the number of its last round."""
    people = fight["people"]
    for item in fight.pop("lasting", ()):
        effect = modifier_effect(item["modifier"], item["applies"], timed=True)
        active = ActiveEffect(effect, rounds=item["until"] - max(1, fight["round"]) + 1)
        if who := item["who"]:
            people[who] = replace(people[who], effects=(*people[who].effects, active))
        else:
            fight["effects"] = (*fight.get("effects", ()), active)

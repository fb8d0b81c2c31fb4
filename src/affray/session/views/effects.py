"""Effects as one viewer may see them."""

from msgspec import Struct

from affray.engine.combatant import Combatant
from affray.engine.effects.bearing import described, labelled, time_left
from affray.engine.effects.fields import spell_counters
from affray.engine.effects.rule import ActiveEffect
from affray.engine.maps.visibility import out_of_sight
from affray.engine.questions import REFEREE
from affray.engine.ruleset import AnyFight
from affray.session.visibility.known_to_players import read_by


class Chip(Struct, frozen=True):
    name: str  # as `uneffect` takes it
    label: str  # with its level, its stacks or a modifier's value
    lasts: str  # and where, for a cloud; empty if it is until removed
    about: str
    text: str  # the label and the length, as the notes have them


def chip(fight: AnyFight, active: ActiveEffect, viewer: str) -> Chip:
    lasts, text = (read_by(fight, viewer, say(fight, active), asked=True) for say in (time_left, described))
    if active.area and not (viewer and out_of_sight(fight, active.area.place)):
        where = f"within {active.area.radius:g} m of {fight.ground.describe(active.area.place)}"
        lasts, text = ", ".join(filter(None, (lasts, where))), f"{text}, {where}"
    return Chip(
        active.effect.name, labelled(active), lasts, "" if active.effect.modifier else active.effect.about, text
    )


def chips(fight: AnyFight, c: Combatant, viewer: str) -> tuple[Chip, ...]:
    """Of an NPC's effects, a player gets those that are plain to see, without their length."""
    if not viewer or c.role == "pc":
        return tuple(chip(fight, active, viewer) for active in c.effects)
    return tuple(chip(fight, ActiveEffect(a.effect, a.stacks), viewer) for a in c.effects if a.effect.plain)


def explained(shown: tuple[Chip, ...]) -> tuple[tuple[str, str], ...]:
    """What each does, as lines of a sheet."""
    return tuple((each.label[0].upper() + each.label[1:], each.about) for each in shown if each.about)


def lasting_lines(fight: AnyFight, c: Combatant) -> tuple[tuple[str, str], ...]:
    """Their effects and counters, for a sheet that has no chips."""
    lines = {"Effects": ", ".join(each.text for each in chips(fight, c, REFEREE)), "Counters": spell_counters(c)}
    return tuple((heading, text) for heading, text in lines.items() if text)

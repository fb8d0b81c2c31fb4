"""A card for each player. It is made from their character and the rules, and from nothing else in the fight."""

from html import escape

from affray.desk.paper import parts
from affray.desk.paper.attack_tables import ATTACKER, alone
from affray.engine.characters.roster import personal_lines
from affray.engine.combatant import Combatant
from affray.engine.conditions import DEAD
from affray.engine.ruleset import AnyFight
from affray.errors import Illegal
from affray.session.views.effects import chip, explained


def players(fight: AnyFight) -> list[Combatant]:
    return [c for c in fight.roster() if c.role == "pc" and c.body.condition != DEAD]


def player_cards(fight: AnyFight, links: parts.Links = ()) -> str:
    """Not even the fight's title is on it, since that may name the opposition."""
    if not (people := players(fight)):
        raise Illegal("Cards are for player characters, and nobody here is one.")
    return parts.page("Players\u2019 cards", "".join(_card(fight, c) for c in people), links)


def _card(fight: AnyFight, c: Combatant) -> str:
    lone = alone(fight.rules, c)
    rested, now = fight.rules.card(lone, lone[ATTACKER]), fight.rules.card(fight, c)
    kit = (("Armor", rested.armor or "none"), ("Carries", ", ".join(now.weapons)))
    counters = [(name.capitalize(), str(left)) for name, left in c.counters]
    effects = tuple(chip(fight, a, c.id) for a in c.effects if a.effect.carries and not a.turn)  # not passing ones
    under = [("Effects", ", ".join(each.text for each in effects)), *explained(effects)] if effects else []
    facts = parts.facts((*rested.sheet, *kit, *under, *counters, *personal_lines(c)))
    return (
        f'<section class="card"><h2>{escape(c.name)}</h2>{facts}'
        f"{parts.gauges((*c.body.gauges(), *now.supplies))}"
        f'{parts.attacks(lone)}<p class="aside">{parts.assumptions(fight)}</p></section>'
    )

"""The referee's sheet for one fight: the map, and the NPCs with boxes to tick."""

from html import escape

from msgspec.structs import astuple

from affray.desk.paper import parts
from affray.desk.paper.attack_tables import ATTACKER, alone
from affray.desk.paper.map_drawing import drawing
from affray.engine.characters.roster import personal_lines, stem
from affray.engine.combatant import Combatant
from affray.engine.conditions import UNHURT
from affray.engine.effects.facts import every_effect
from affray.engine.questions import REFEREE
from affray.engine.ruleset import AnyFight
from affray.session.views.effects import chip
from affray.session.views.view import referees_row

_ROUNDS = 20


def encounter_sheet(fight: AnyFight, notes: str = "", picture: bytes | None = None, links: parts.Links = ()) -> str:
    """`picture` is the map's, if it has one."""
    marks, first = _marks(fight), max(1, fight.round)
    rounds = "".join(f"<i>{number}</i>" for number in range(first, first + _ROUNDS))
    surprise = f" {escape(fight.surprise)} has surprise." if fight.surprise else ""
    pcs = "".join(_who(fight, c, marks) for c in fight.roster() if c.role == "pc")
    body = [
        f'<header><h1>{escape(fight.title)}</h1><p class="aside">{parts.assumptions(fight)}{surprise}</p></header>',
        f'<p class="notes">{escape(notes)}</p>' if notes else "",
        _effects(fight),
        drawing(fight, marks, picture),
        f'<p class="rounds"><b>Round</b> {rounds}</p>',
        f'<section><h2>Player characters</h2><div class="party">{pcs}</div></section>' if pcs else "",
        *(_kind(fight, lone, alike, marks) for lone, alike in _kinds(fight)),
    ]
    return parts.page(fight.title, "".join(body), links)


def _marks(fight: AnyFight) -> dict[str, str]:
    """`T2` for Thug 2, and `Re` for Reyes. No two are the same."""
    marks: dict[str, str] = {}
    for c in fight.roster():
        number = c.name.removeprefix(stem(c.name)).strip()[-3:]
        wanted = mark = c.name[0] + number if number else c.name[:2].strip()
        tries = iter((*(c.name[0] + letter + number for letter in c.name[1:] if letter.isalpha()), str(len(marks) + 1)))
        while mark in marks.values():
            mark = next(tries, f"{mark}{wanted}")
        marks[c.id] = mark
    return marks


def _effects(fight: AnyFight) -> str:
    """Those on the scene, and what each one in the fight does."""
    scene = ", ".join(chip(fight, active, REFEREE).text for active in fight.effects)
    about = {a.effect.name: a.effect.about for a in every_effect(fight) if a.effect.about and not a.effect.modifier}
    lines = [*([("The scene", scene)] if scene else []), *about.items()]
    return f"<section><h2>Effects</h2>{parts.facts(lines)}</section>" if lines else ""


def _kinds(fight: AnyFight) -> list[tuple[AnyFight, list[Combatant]]]:
    """The NPCs who differ only in their wounds, ammunition and places, each with one of them `alone`."""
    found: dict[object, tuple[AnyFight, list[Combatant]]] = {}
    for c in fight.roster():
        if c.role != "pc":
            lone = alone(fight.rules, c)
            key = (c.side, stem(c.name), personal_lines(c), astuple(lone[ATTACKER]))
            found.setdefault(key, (lone, []))[1].append(c)
    return list(found.values())


def _kind(fight: AnyFight, lone: AnyFight, alike: list[Combatant], marks: dict[str, str]) -> str:
    first, card = alike[0], fight.rules.card(lone, lone[ATTACKER])
    name = first.name if len(alike) == 1 else f"{stem(first.name)} \u00d7 {len(alike)}"
    about = ", ".join((first.side, *[first.role] * (first.role != "npc")))
    kit = (("Armor", card.armor or "none"), ("Carries", ", ".join(card.weapons)))
    lines = "".join(
        f'<div class="npc">{_who(fight, c, marks)}{parts.gauges(referees_row(fight, c).gauges)}</div>' for c in alike
    )
    heading = f"<h2>{escape(name)} <small>{escape(about)}</small></h2>"
    facts = parts.facts((*card.sheet, *kit, *personal_lines(first)))
    return f"<section><div>{heading}{facts}</div>{lines}{parts.attacks(lone)}</section>"


def _who(fight: AnyFight, c: Combatant, marks: dict[str, str]) -> str:
    row = referees_row(fight, c)
    due = f"arrives in round {c.arrives}" if c.arrives else ""
    state = (f"at {row.place}", row.condition if row.condition != UNHURT else "", c.left, due, *row.notes)
    mark = f'<span class="mark">{escape(marks[c.id])}</span> ' if fight.ground.mapped else ""
    initiative = f'<span class="initiative">{"" if row.initiative is None else row.initiative}</span>'
    told = escape(", ".join(filter(None, state)))
    return f'<div class="who">{initiative}<p>{mark}<b>{escape(c.name)}</b> <small>{told}</small></p></div>'

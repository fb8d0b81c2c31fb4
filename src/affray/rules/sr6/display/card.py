"""A combatant as the roster shows them."""

from msgspec.structs import asdict

from affray.engine.characters.magazine import magazine_gauges
from affray.engine.combatant import Gauge
from affray.engine.modifiers import net
from affray.engine.ruleset import Card
from affray.rules.sr6.characters.runner import MOST_EDGE, Runner, ShadowFight
from affray.rules.sr6.defense import base_defense, defense_rating
from affray.rules.sr6.edge import edge_of
from affray.rules.sr6.rounds import left


def card_of(fight: ShadowFight, c: Runner) -> Card:
    points, stats, sheet = edge_of(fight, c).points, c.stats, c.sheet
    notes = {
        f"{-c.body.penalty} for wounds": c.body.penalty,
        "aiming": c.aiming,
        "Full Defense": c.full_defense,
        f"Edge {points}": True,
        f"{left(c)} left": c.id == fight.acting or (c.majors, c.minors_spent) != (1, 0),
    }
    held = " + ".join(map(str, c.in_hand))
    if c.two_weapons and (name := c.weapons[0].name) == c.weapons[1].name:
        held = f"2 x {held.replace(f' + {name}', ',' if c.weapons[0].magazine else '')}"
    scores = asdict(sheet.attributes) if sheet.attributes else {}
    lines = {
        "Attributes": ", ".join(f"{name.title()} {score}" for name, score in scores.items() if score),
        "Skills": ", ".join(map(str, sheet.skills)),
        "Qualities": ", ".join(map(str, sheet.qualities)),
        "Accessories": "; ".join(f"{w.name}: {', '.join(w.fitted.fittings)}" for w in c.weapons if w.fitted.fittings),
        "Essence": "" if sheet.essence is None else f"{sheet.essence:g}",
        "Kit": ", ".join(["first-aid kit"] * sheet.first_aid_kit + [f"medkit {sheet.medkit}"] * bool(sheet.medkit)),
        "Initiative": f"{stats.initiative_dice}D+{net(stats.initiative)}",
        "Actions left": str(left(c)),
        "Defense": f"{max(0, net(base_defense(c, c.cover)))} dice, DR {defense_rating(c, c.cover)}",
        "Professional Rating": str(sheet.professional_rating) if c.grunt_group else "",
    }
    weapons = [held, *map(str, c.weapons[len(c.in_hand) :])] if held else []
    return Card(
        tuple(weapons),
        ", ".join((*(armor.name for armor in c.armor), f"DR {defense_rating(c, c.cover)}")),
        tuple(note for note, shown in notes.items() if shown and c.standing),
        tuple(line for line in lines.items() if line[1]),
        (Gauge("Edge", points, MOST_EDGE, field="edge"), *magazine_gauges(c.weapons)),
    )

"""Someone's attacks at each range, read from the game's own plans.

They are planned in a fight of their own, against a stand-in, so a table can tell nothing of anyone else.
"""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from affray.engine.actions import Plan, Preview, plan, verbs_of
from affray.engine.attacks.forecast import Request
from affray.engine.characters.holding import hold
from affray.engine.characters.roster import enlist
from affray.engine.combatant import Combatant
from affray.engine.fight import Fight
from affray.engine.modifiers import Modifiers
from affray.engine.ruleset import AnyFight, RuleSet
from affray.errors import Illegal, Mistake
from affray.ground.line import Line

ATTACKER, _TARGET = "attacker", "target"
_OWN = ("armor", "weapons", "skills")  # what the stand-in goes without

_Plans = tuple[Plan | None, ...]  # one for each band, where the attack is legal


class AttackRow(Struct, frozen=True):
    name: str
    cost: str
    throws: tuple[str, ...]  # at each band; nothing where it cannot be made
    caveat: str  # what the throws leave out, such as "before their armor"
    listing: tuple[str, ...]  # where it differs from its weapon's, as a blow with a gun's butt does


class WeaponTable(Struct, frozen=True):
    name: str
    rows: tuple[AttackRow, ...]
    included: Modifiers  # those that the first row has at every range
    listing: tuple[str, ...]  # from the game's table of gear, such as "Wound 3D"


def alone(rules: RuleSet[Any], c: Combatant) -> AnyFight:
    """A fight that holds only them, as ATTACKER, unwounded, fully loaded and under no effect."""
    fresh = _copy(rules, c, ATTACKER)
    return Fight(rules=rules, ground=Line(), people={ATTACKER: fresh}, stages=[])


def _copy(rules: RuleSet[Any], c: Combatant, who: str) -> Combatant:
    fresh: Combatant = rules.combatant(id=who, name=who, side=who, role=c.role, place=0.0, counters=c.counters)
    try:
        rules.outfit(fresh, c)
    except Illegal:  # the game has no way to, so they are as they stand
        return replace(c, id=who, name=who, side=who, place=0.0, arrives=0, left="", hidden=False, effects=())
    rules.complete(fresh)
    return fresh


def bands(rules: RuleSet[Any]) -> list[tuple[str, str]]:
    """Each band's name and extent. Its far edge is found by asking the game."""
    edges = []
    for near, far in pairwise(rules.distances.values()):
        for _ in range(40):
            middle = (near + far) / 2
            near, far = (middle, far) if rules.band(middle) == rules.band(near) else (near, middle)
        edges.append(f"{round(near, 2):g} m")
    extents = [*(f"to {edge}" for edge in edges), f"over {edges[-1]}" if edges else ""]
    return list(zip(rules.distances, extents, strict=True))


def weapon_tables(lone: AnyFight) -> list[WeaponTable]:
    """For each weapon of the one who is `alone`, as if it were in hand."""
    rules, fight = lone.rules, lone.copy()
    if stock := rules.stock():
        entry = {key: value for key, value in stock[0].items() if key not in _OWN}
        [target] = enlist(fight, entry | {"name": _TARGET, "side": _TARGET, "role": "npc", "count": 1})
    else:
        target = fight.people[_TARGET] = _copy(rules, fight[ATTACKER], _TARGET)
    names = list(dict.fromkeys(rules.weapon_names(fight[ATTACKER]).values())) or [""]
    carried = rules.card(lone, lone[ATTACKER]).weapons
    names.sort(key=lambda name: next((n for n, told in enumerate(carried) if name in told), len(carried)))
    attacks = {name: _attacks(fight, target.id, name) for name in names}
    # A punch with a grenade in hand is listed only under the hands.
    bare = [plans for name in names if not any(name in told for told in carried) for plans in attacks[name].values()]
    tables = []
    for name, every in attacks.items():
        kept = {r: plans for r, plans in every.items() if plans not in bare} or every
        tables.append(_table(fight, name, kept, _listing(fight, target.id, name, every, _cells(kept))))
    if own := [verb.name for verb in verbs_of(fight, fight[ATTACKER]) if verb.attack and verb.only_for]:
        unarmed = {r: plans for r, plans in _attacks(fight, target.id, "").items() if r.action in own}
        tables.append(_table(fight, "With no weapon", unarmed, ()))
    return [table for table in tables if table.rows]


def _table(fight: AnyFight, weapon: str, attacks: dict[Request, _Plans], listing: tuple[str, ...]) -> WeaponTable:
    # A request that names no mode comes first, and gives way to the one that names the same.
    rows = {(each.action, each.words, tuple(map(_throws, plans))): each for each, plans in attacks.items()}
    modes = Counter((action, words) for action, words, _ in rows)
    found, usual = [], _cells(attacks)
    for (action, words, throws), request in rows.items():
        verb = fight.rules.verbs[action]
        details = (*[request.mode] * (modes[action, words] > 1), *words)
        name = ", ".join((verb.label or verb.name, *(verb.labels.get(word, word).lower() for word in details if word)))
        plans = [each for each in attacks[request] if each]
        caveats = (_caveat(preview.overt) for each in plans for preview in each.attacks if preview.overt)
        cells = _cells({request: attacks[request]})
        differing = tuple(f"{heading}: {cell}" for heading, cell in cells.items() if usual.get(heading) != cell)
        found.append(AttackRow(name[:1].upper() + name[1:], plans[0].cost, throws, next(caveats, ""), differing))
    first = [each for plans in list(attacks.values())[:1] for each in plans if each]
    known = [(preview.overt or preview).modifiers for each in first for preview in each.attacks] or [()]
    included = tuple(item for item in known[0] if all(item in others for others in known))
    return WeaponTable(weapon, tuple(found), included, listing)


def _attacks(fight: AnyFight, target: str, weapon: str) -> dict[Request, _Plans]:
    """Those that are legal at some range."""
    fight = fight.copy()
    actor, forecaster = fight[ATTACKER], fight.rules.forecaster
    defense = next(iter(forecaster.defenses))
    with suppress(Mistake):  # a game may have no such thing as a weapon in hand
        hold(fight, actor, weapon)

    def planned(request: Request, metres: float) -> Plan | None:
        fight[target].place = metres
        try:
            return plan(fight, actor, forecaster.action(fight, actor, request, defense))
        except Mistake:
            return None

    fight[target].place = next(iter(fight.rules.distances.values()))
    requests = list(forecaster.requests(fight, actor, Request(targets=(target,), weapon=weapon), defense))
    # A split that was searched for suits only the stand-in.
    plans = {r: tuple(planned(r, metres) for metres in fight.rules.distances.values()) for r in requests if not r.split}
    return {request: each for request, each in plans.items() if any(each)}


def _throws(planned: Plan | None) -> str:
    if not planned:
        return ""
    # At close range a burst catches its own maker too.
    shown = (preview.overt or preview for preview in planned.attacks if preview.target != ATTACKER)
    alike = Counter(preview.brief or preview.throw for preview in shown)
    return "\n".join(f"{times} \u00d7 {throw}" if times > 1 else throw for throw, times in alike.items()) or "yes"


def _caveat(overt: Preview) -> str:
    """What a player's preview adds to the bare throw."""
    rest = overt.throw.removeprefix(overt.brief or overt.throw)
    return rest.rpartition(", ")[2].strip(" ()")


def _cells(attacks: dict[Request, _Plans]) -> dict[str, str]:
    """What the first of them has in the gear's table, by heading."""
    own: dict[str, dict[str, None]] = {}
    for planned in filter(None, next(iter(attacks.values()), ())):
        for heading, cell in planned.attacks[0].listed if planned.attacks else ():
            own.setdefault(heading, {})[cell] = None
    return {heading: " or ".join(cells) for heading, cells in own.items()}


def _listing(
    fight: AnyFight, target: str, weapon: str, attacks: dict[Request, _Plans], own: dict[str, str]
) -> tuple[str, ...]:
    """Only what its attacks tell, for a weapon that is not as listed, such as one with accessories."""
    fight, rules = fight.copy(), fight.rules
    if line := rules.weapon_line(fight[ATTACKER], weapon):
        return tuple(f"{heading}: {cell}" for heading, cell in line.items() if cell)
    as_attacks = tuple(f"{heading}: {cell}" for heading, cell in own.items())
    for field in rules.fields:
        if field.name == "weapons":
            field.put(fight[ATTACKER], [])
    if _attacks(fight, target, weapon) != attacks:
        return as_attacks
    found: dict[str, str] = {}
    for mode in dict.fromkeys(("", *(request.mode for request in attacks))):  # a mode may have a line of its own
        for catalog in rules.catalogs():
            cells = next((row for row in catalog.rows if row[0] == f"{weapon} {mode}".strip()), ())
            for heading, cell in list(zip(catalog.headings, cells, strict=False))[1:]:
                # A column of ranges would only repeat the table.
                if cell and not any(band in heading.lower() for band in rules.distances):
                    found.setdefault(
                        f"{heading}: {cell}", f" on {mode}" if any(heading in told for told in found) else ""
                    )
    if all(told in found for told in as_attacks):
        return tuple(told + when for told, when in found.items())
    return (*as_attacks, *(told + when for told, when in found.items() if told.partition(":")[0] not in own))

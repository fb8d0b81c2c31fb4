"""Bringing combatants into a fight."""

import re
from collections.abc import Container, Mapping, Sequence
from hashlib import blake2s
from typing import Any

from msgspec.structs import replace

from affray.engine import fields as read
from affray.engine.combatant import PC_ORDERS, PERSONAL, ROLES, Combatant, Orders
from affray.engine.effects.fields import effect_fields, with_applies
from affray.engine.fields import Field, attribute, fill, keyed
from affray.engine.hooks import EngineFight
from affray.errors import Illegal, Malformed, Missing, within
from affray.names import fold, lookup, one_of

MOST_COMBATANTS = 500
LONGEST_NAME = 60
LONGEST_NOTES = 2000

OFF_TURN = ("defense", "healing", "reactions")  # the orders that one word sets alike
ORDERS = {
    "dice": {order: order for order in ("typed", "main", "program")},
    "action": {"ask": "ask", "always": "always", "auto": "always"},
    **{kind: {order: order for order in ("ask", "always", "never")} for kind in OFF_TURN},
}
_DICE_HELP = "typed, main (the program throws locations and the like) or program"


def with_main_dice(entry: Mapping[str, Any]) -> dict[str, Any]:
    """The browser's default for a new PC. What their entry says comes first."""
    return {"dice": "main", **entry} if entry.get("role") == "pc" else dict(entry)


def fields_of(fight: EngineFight) -> list[Field]:
    """The fields that everyone has, then the game's own."""
    rules = fight.rules

    def label(raw: object, used: list[str]) -> str:
        written = read.text(raw, LONGEST_NAME)
        return next((name for name in used if fold(name) == fold(written)), written)

    def side(raw: object) -> str:
        return label(raw, fight.sides())

    def group(raw: object) -> str:
        return "" if fold(str(raw)) == "none" else label(raw, [c.group for c in fight.people.values()])

    def cover(raw: object) -> int:
        if read.is_flag(raw):
            return int(rules.covers["cover"]) if read.flag(raw) else 0
        return int(lookup(str(raw), rules.covers, "cover"))

    def tactic(raw: object) -> str:
        return one_of(read.text(raw), rules.tactics, "tactic", prefix=True)

    return [
        attribute("side", "whose side they are on", side),
        Field("role", "pc, npc or grunt", _put_role, ROLES),
        Field("at", "their place", lambda c, raw: setattr(c, "place", fight.ground.read_place(raw))),
        attribute("group", "those in one group at one place are neighbors", group),
        Field("squad", "NPCs of one name share an initiative and a turn", _put_squad),
        Field("speed", "0 still, 1 walking, 2 running", _put_speed),
        attribute("evading", read.FLAG_HELP, read.flag),
        attribute("prone", read.FLAG_HELP, read.flag),
        attribute("cover", "true, false or a kind of cover", cover, rules.covers),
        attribute("hidden", "unknown to the players until revealed", read.flag),
        attribute("arrives", "the round they join in", read.number),
        attribute("tactic", "how the program plays them", tactic, rules.tactics),
        Field("dice", _DICE_HELP, lambda c, raw: give_orders(c, {"dice": raw}), tuple(ORDERS["dice"])),
        Field("orders", "ask, always or never, for action, defense, healing and reactions", give_orders),
        *effect_fields(fight),
        *(with_applies(fight, field) if field.name == "weapons" else field for field in rules.fields),
        attribute("equipment", "whatever else they carry; the other players do not see it", _remarks),
        attribute("notes", "the other players do not see them", _remarks),
    ]


def _remarks(raw: object) -> str:
    written = read.text(", ".join(map(read.text, read.items(raw))) if isinstance(raw, list) else raw, LONGEST_NOTES)
    return "" if written.lower() == "none" else written


def personal_lines(c: Combatant) -> tuple[tuple[str, str], ...]:
    return tuple((name.capitalize(), text) for name in PERSONAL if (text := getattr(c, name)))


def _put_role(c: Combatant, raw: object) -> None:
    was_pc = c.role == "pc"
    c.role = one_of(read.text(raw), ROLES, "role")
    if was_pc != (c.role == "pc"):
        c.orders = Orders() if was_pc else PC_ORDERS
        _put_squad(c, False)


def _put_squad(c: Combatant, raw: object) -> None:
    c.squad = read.flag(raw)
    if c.squad and c.role == "pc":
        raise Illegal("a PC takes their own turn.")
    if not c.squad:
        c.leader, c.told = "", None


def _put_speed(c: Combatant, raw: object) -> None:
    c.speed = read.number(raw, 0, 9)
    c.still = not c.speed


def give_orders(c: Combatant, raw: object) -> None:
    c.orders = revised(c.orders, raw)


def revised(orders: Orders, raw: object) -> Orders:
    """Orders changed by a table of them, or by one word for defense, healing and reactions alike."""
    table = dict.fromkeys(OFF_TURN, raw) if isinstance(raw, str) else raw
    chosen = keyed(table, ORDERS, "standing order")
    return replace(orders, **{kind: lookup(str(word), ORDERS[kind], "order") for kind, word in chosen.items()})


def enlist(fight: EngineFight, raw: Mapping[str, object], like: Combatant | None = None) -> list[Combatant]:
    """Add what one entry of a scenario describes. With `like`, the entry need only say what differs."""
    fields = [field for field in fields_of(fight) if field.in_scenario]
    entry = keyed(raw, ["name", "count", *(field.name for field in fields)])
    name = read_name(entry.get("name", ""))
    with within("count", is_field=True):
        count = read.number(entry.get("count", 1), 1, MOST_COMBATANTS)
    if len(fight.people) + count > MOST_COMBATANTS:
        raise Illegal(f"a fight holds at most {MOST_COMBATANTS} combatants.")
    model: Any = replace(like) if like else fight.rules.combatant(id="", name=name)
    fill(model, entry, fields)
    if not fold(model.side):
        raise Missing('it needs a side, such as side = "Pirates".', field="side")
    fight.rules.complete(model)
    added, names = [], {fold(c.name): c.name for c in fight.people.values()}
    for numbered in _numbered(fight, name, count) if count > 1 or like else [name]:
        if fold(numbered) in names:
            raise Illegal(f'there is already a "{names[fold(numbered)]}". Use another name, or a count.')
        who = id_for(numbered, fight.people)
        fight.people[who] = replace(model, id=who, name=numbered)
        added.append(fight[who])
    return added


def read_name(raw: object) -> str:
    with within("name", is_field=True):
        name = read.text(raw, LONGEST_NAME)
        if not fold(name) or re.search("[:;@]", name):
            raise Malformed("give a name with a letter or digit in it, and no colon, semicolon or @.")
    return name


def id_for(name: str, taken: Container[str] = ()) -> str:
    """It comes from the name, so it tells nobody how many others there are. Someone since renamed may have taken it."""
    who = blake2s(fold(name).encode(), digest_size=6).hexdigest()
    return id_for(who, taken) if who in taken else who


def make_room(fight: EngineFight, people: Sequence[Combatant]) -> None:
    """On a map, move any of them who shares a square to the nearest free one."""
    ids = {c.id for c in people}
    taken = {c.place for c in fight.people.values() if c.id not in ids and not c.left and not c.down}
    crowded = []
    for c in people:
        if c.place in taken:
            crowded.append(c)
        taken.add(c.place)
    for c in crowded:
        c.place = fight.ground.room_near(c.place, taken)
        taken.add(c.place)


def stem(name: str) -> str:
    """`Thug` for `Thug 2`."""
    return re.sub(r"\s+\d+$", "", name)


def groups(fight: EngineFight) -> dict[str, tuple[str, ...]]:
    """Words that stand for several combatants."""
    roster = fight.roster()
    found: dict[str, list[str]] = {"all": [], "pcs": [], "npcs": []}
    for c in roster:
        kin = f"{stem(c.name)}s" if stem(c.name) != c.name else ""
        for word in dict.fromkeys(("all", "pcs" if c.role == "pc" else "npcs", c.side, c.group, kin)):
            if word:
                found.setdefault(word, []).append(c.id)
    return {word: tuple(ids) for word, ids in found.items()}


def _numbered(fight: EngineFight, name: str, count: int) -> list[str]:
    # The removed keep their numbers, so that they can come back as themselves.
    kin = [c.name for c in fight.people.values() if fold(stem(c.name)) == fold(name)]
    last = max((int(other.removeprefix(stem(other)) or 1) for other in kin), default=0)
    return [f"{name} {last + n}" for n in range(1, count + 1)]

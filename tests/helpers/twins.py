"""Two fights that differ only in their secrets, each behind the routes that players use."""

import json
from contextlib import ExitStack, closing
from itertools import product

import tomlkit
from mapped import person
from PIL import Image
from starlette.testclient import TestClient
from table_talk import fight_of

from affray.desk.storage.keys import Seat
from affray.formats.scenario import read_scenario
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.store import Store
from affray.session.views.transcript import ONLOOKER
from affray.web.fights import Fights
from affray.web.guard import Guard
from affray.web.server import make_site
from affray.web.sharing import Sharing

WIDTH, HEIGHT, PIXELS = 16, 8, 4
HALL = 8  # the players start west of this line. A door in it, at 8,3, leads to what they have not seen
UNSEEN_SQUARES = list(product(range(HALL, WIDTH), range(HEIGHT)))
SECRET_NAMES = ("Zorblax", "Quux", "Xanthe")
SECRET_SIDE = "Zorbs"


def open_scenario(rules, mapped):
    """Two PCs and two NPCs, all in plain view."""
    people = [
        person(rules, "Ana", (6, 3), side="Crew"),
        person(rules, "Ben", (2, 5), side="Crew"),
        person(rules, "Foe", (1, 1), side="Gang", role="npc"),
        person(rules, "Grunt", (2, 1), side="Gang", role="grunt"),
    ]
    if not mapped:
        return {"rules": rules, "range": "3 m", "combatant": [_placeless(c) for c in people]}
    draw = [f"wall {HALL},0 {HALL},{HEIGHT}", f"door {HALL},3 {HALL},4", "crate 4,2", "wall 4,6 4,8"]
    return {"rules": rules, "map": {"file": "floor.png", "pixels": PIXELS, "draw": draw}, "combatant": people}


def _placeless(c):
    return {key: value for key, value in c.items() if key != "at"}


def with_unseen_people(scenario, random):
    """Someone hidden, someone yet to arrive, and on a map someone shut in a closet. Some are on a side of their own."""
    rules, mapped = scenario["rules"], "map" in scenario
    ways = [({"hidden": True}, (0, 7)), ({"arrives": 50}, (3, 3)), ({}, (WIDTH - 1, 0))][: 2 + mapped]
    people = list(scenario["combatant"])
    for name, (how, square) in zip(SECRET_NAMES, ways, strict=False):
        # Someone who is only out of sight counts toward their side's morale and tactics.
        side = random.choice(("Gang", SECRET_SIDE)) if how else SECRET_SIDE
        orders = random.choice(({}, {"dice": "typed", "reactions": "ask"}))
        c = person(rules, name, square, side=side, role="npc", orders=orders, **how)
        if rules != "sr6":
            c["skills"] = f"Tactics-{random.randrange(4)}"
        people.append(c if mapped else _placeless(c))
    if not mapped:
        return scenario | {"combatant": people}
    closet = f"wall {WIDTH - 1},0 {WIDTH - 1},1 {WIDTH},1"
    return scenario | {"combatant": people, "map": scenario["map"] | {"draw": [*scenario["map"]["draw"], closet]}}


def with_gear(scenario):
    """Everyone casts spells, or has drugs, sights and grenades. What comes of them is in plain view."""
    rules = scenario["rules"]

    def equipped(c):
        if rules == "sr6":
            magic = {"spells": "Stunball, Clout, Armor, Heal", "skills": f"{c['skills']}, Sorcery 4"}
            return c | magic | {"attributes": c["attributes"] | {"magic": 4, "logic": 4}, "weapons": ["CS"]}
        if rules == "cepheus":
            return c | {"counters": "combat drug 1", "effects": ["night vision"], "weapons": ["Frag Grenade", "SMG"]}
        return c | {"counters": "combat drug 1", "effects": ["IR goggles"], "weapons": ["Snub Pistol Gas"]}

    scene = {"sr6": "smoke", "cepheus": "low light"}.get(rules, "sliding door")
    return scenario | {"scene": [scene], "combatant": list(map(equipped, scenario["combatant"]))}


def with_unseen_gear(scenario, random):
    """A caster, a spirit, a drone, a robot or an animal that is hidden or yet to arrive."""
    rules, like_foe = scenario["rules"], scenario["combatant"][2]
    if rules == "sr6":
        kinds = [like_foe, {"spirit": "fire", "force": 4}, {"drone": "body 4, pilot 3, sensor 3"}]
    elif rules == "cepheus":
        kinds = [like_foe]
    else:
        kinds = [
            like_foe,
            {"robot": "security 200"},
            *[{"hits": "12/6", "behavior": "A2 F12", "weapons": ["Teeth"]}] * rules.startswith("ct"),
        ]
    ways = [{"hidden": True}, *random.choices(({"hidden": True}, {"arrives": 50}), k=2)]
    unseen = [
        kind | {"name": name, "role": "npc", "side": random.choice(("Gang", "Crew", SECRET_SIDE))} | how
        for name, kind, how in zip(SECRET_NAMES, kinds, ways, strict=False)
    ]
    return scenario | {"combatant": [*scenario["combatant"], *unseen]}


def secret_piece(random):
    """Anywhere east of the hall, but for the closet and the square behind the door."""
    x, y = random.choice([s for s in UNSEEN_SQUARES if s not in ((HALL, 3), (WIDTH - 1, 0)) and s[1]])
    kind = random.choice(("wall", "wall", "door", "window", "cover", "crate", "block"))
    if kind in ("crate", "block"):
        return f"{kind} {x},{y}"
    if x == HALL or random.random() < 0.5:
        return f"{kind} {x},{y} {random.randint(x + 1, WIDTH)},{y}"
    return f"{kind} {x},{y} {x},{random.randint(y + 1, HEIGHT)}"


def with_rooms(scenario, random):
    """The hall's north wall runs on for a way, and the secret pieces come first, so that they take the low numbers."""
    north = f"wall 0,0 {random.randint(HALL, WIDTH)},0"
    pieces = [secret_piece(random) for _ in range(random.randint(4, 14))]
    return scenario | {"map": scenario["map"] | {"draw": [*pieces, north, *scenario["map"]["draw"]]}}


def with_other_stats(scenario, random):
    """What the NPCs in view can take and what they wear. How quick they are would show in the order of play."""

    def changed(c):
        if scenario["rules"] == "sr6":
            scores = {name: random.randint(5, 9) for name in ("body", "strength", "willpower")}
            return c | {"attributes": c["attributes"] | scores, "armor": random.choice(("Armor Jacket", "Armor Vest"))}
        upp = f"{random.choice('BCDEF')}A{random.choice('BCDEF')}777"
        return c | {"upp": upp, "armor": random.choice(("Cloth", "Mesh", "Jack"))}

    return scenario | {"combatant": [c if c["role"] == "pc" else changed(c) for c in scenario["combatant"]]}


def with_rules(scenario):
    """Rules that read a target's stats, and effects that nobody can see. The PCs have something to spend."""
    amounts = [{"on": "against", "dm": "-level"}, {"on": "attack", "dm": 1}, {"on": "armor", "points": "-level"}]
    rules = [
        {"name": "Sore spot", "on": "attack", "dm": "target.counter('bruises')"},
        {"name": "Fury", "on": "damage", "points": "attacker.counter('bruises')"},
        {"name": "Keen", "on": "damage", "points": 1},
    ]
    effects = [{"name": "warded", "levels": True, "rule": amounts}, {"name": "sooty", "plain": True}]
    people = [
        c | {"counters": "luck 2"} if c["role"] == "pc" else c | {"effects": ["sooty"]} for c in scenario["combatant"]
    ]
    return scenario | {"rule": rules, "effect": effects, "combatant": people}


def with_secret_effects(scenario, random):
    def changed(c):
        effects = [*c["effects"], f"warded {random.randint(1, 2)}", "cursed 1"]
        return c | {"effects": effects, "counters": {"bruises": random.randint(0, 1)}}

    return scenario | {"combatant": [c if c["role"] == "pc" else changed(c) for c in scenario["combatant"]]}


def _paint(path, random):
    picture = Image.new("RGB", (WIDTH * PIXELS, HEIGHT * PIXELS), "tan")
    picture.paste(tuple(random.randbytes(3)), (HALL * PIXELS, 0, *picture.size))
    picture.save(path)


class Served(ExitStack):
    """One fight, with a key for each PC and for the table screen. It notes which routes have been asked for."""

    def __init__(self, folder, scenario, seed, random):
        super().__init__()
        folder.mkdir(parents=True)
        _paint(folder / "floor.png", random)
        (folder / "fight.toml").write_text(tomlkit.dumps(scenario))
        with closing(Store(folder)) as store:
            self.number = Session.start(store, fight_of(read_scenario(str(folder / "fight.toml"))), seed).id
        fights, sharing = Fights(folder), Sharing(folder, 80, None, new_key=False)
        self.site = make_site(fights, sharing, started=lambda: None, closing=lambda: False)
        self.client = self.enter_context(TestClient(Guard(self.site, sharing, local=True), "http://localhost"))
        self.opened = self.client.portal.call(fights.open, self.number)
        self.session = self.client.portal.call(self.opened.read, lambda session: session)
        self.viewers = [*(c.id for c in self.session.fight.roster() if c.role == "pc"), ONLOOKER]
        self.keys = {who: sharing.keys.give(Seat(self.number, who)) for who in self.viewers}
        self.asked = set()

    def type(self, *lines):
        for line in lines:
            enter(self.session, line)

    def call(self, viewer, method, route, body=None, name=""):
        """All that comes back, but for the date."""
        self.asked.add((method, route, body.get("type") if body else None))
        key = self.keys[viewer]
        path = route.format(key=key, number=self.number, name=name)
        content = None if body is None else json.dumps(body)
        reply = self.client.request(method, path, content=content, headers={"authorization": f"Bearer {key}"})
        return reply.status_code, dict(reply.headers), reply.content

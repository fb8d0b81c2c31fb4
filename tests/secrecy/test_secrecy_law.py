"""Two fights that differ only in what the players have not seen give them the same bytes, by every route."""

import json
from contextlib import suppress
from difflib import unified_diff
from random import Random
from typing import get_args

import pytest
import twins
from twins import HALL, SECRET_NAMES, SECRET_SIDE, UNSEEN_SQUARES, Served

from affray.desk.paper.cards import player_cards
from affray.engine.events import Attack
from affray.engine.play.menu import Menu
from affray.engine.questions import Throw
from affray.errors import Mistake
from affray.rules import RULE_SETS
from affray.session.views.transcript import ONLOOKER, export
from affray.web.fight.player_state import PlayerRequest
from affray.web.guard import PLAYER_ROUTES

STATE, ASK, PICTURE = "/p/{key}/state", "/p/{key}/ask", "/p/{key}/picture/{name}"
API, API_ANSWER = "/api/fights/{number}", "/api/fights/{number}/answer"
STEPS = 14  # for each rule set and kind of secret; raise it for a longer search


class Discovered(Exception):
    """The players have come upon a secret in play, so the two fights may now differ."""


def differences(one, other):
    parts = (body.decode(errors="replace").split(",") for body in (one, other))
    return "\n".join(list(unified_diff(*parts, n=2, lineterm=""))[:40])


def in_plain_view(session):
    """What anyone at the table could tell, read from the fight itself and not from a view of it."""
    fight = session.fight
    people = [c for c in fight.roster() if c.name not in SECRET_NAMES]
    ids = {c.id for c in people}
    return (
        [(c.place, c.left, c.routed, c.prone, c.body.condition) for c in people],
        [(c.body, fight.rules.card(fight, c)) for c in people if c.role == "pc"],
        [who for who in (fight.acting, *fight.waiting) if who in ids],
        [
            (q.who, q.kind, is_for_damage(q.asked) and (q.asked.dice.count, q.asked.dice.colors))
            for q in session.questions
        ],
        [event.fact.hit for event in session.events if isinstance(event.fact, Attack)],
    )


def is_for_damage(asked):
    """Its dice may be fewer for armor. Those of an attack throw tell of nothing."""
    return isinstance(asked, Throw) and asked.kind != "attack"


class Pair:
    """Whatever a player sends goes to both fights, and the replies must be equal."""

    def __init__(self, plain, secret, random):
        self.plain, self.secret, self.random = plain, secret, random
        self.both = (plain, secret)
        self.discoverable = False  # whether a player's own action can bring a secret to light
        self.stat = "Body" if plain.session.fight.rules.name == "sr6" else "END"

    def call(self, viewer, method, route, body=None, name=""):
        one, other = (fight.call(viewer, method, route, body, name) for fight in self.both)
        if [question.kind for question in self.plain.session.questions] == ["ending"]:
            raise Discovered  # the other fight goes on, which the players cannot help noticing
        if self.discoverable and one[0] == other[0] == 200:
            self.check_undiscovered()
        assert one[2] == other[2], f"{route} {body}\n{differences(one[2], other[2])}"
        assert one == other
        return one[0], json.loads(one[2]) if one[1]["content-type"] == "application/json" else one[2]

    def check_undiscovered(self):
        if not self.secret_questions() and in_plain_view(self.plain.session) != in_plain_view(self.secret.session):
            raise Discovered
        people = [c for fight in self.both for c in fight.session.fight.roster() if c.name not in SECRET_NAMES]
        if self.plain.session.fight.ground.mapped and any(c.place[0] >= HALL for c in people):
            raise Discovered

    def secret_questions(self):
        session = self.secret.session
        return [q for q in session.questions if q.who and session.fight[q.who].name in SECRET_NAMES]

    def square(self):
        return "{},{}".format(*self.random.choice([*UNSEEN_SQUARES, *((x, y) for x in range(HALL) for y in range(7))]))

    def guess(self):
        """An action's line, which may name anyone or any square, seen or not."""
        random, fight = self.random, self.secret.session.fight
        verb, c = random.choice(list(fight.rules.verbs.values())), random.choice(fight.roster())
        if random.random() < 0.5:
            verb = random.choice([v for v in fight.rules.verbs.values() if v.attack or "squares" in v.takes])
        words = [word for among in verb.words.values() for word in among]
        aims = ("", c.name, c.name[:3], f"@{c.id}", c.side, f"{c.name}x", self.square(), self.square(), "3m")
        return f"{verb.name} {random.choice(aims)} {random.choice(words) if words and random.random() < 0.3 else ''}"

    def look(self, viewer):
        """The state, and some of the requests that change nothing."""
        random = self.random
        state = self.call(viewer, "GET", STATE)[1]["state"]
        anyone = random.choice(self.secret.session.fight.roster()).id
        picture = state["map"]["view"]["picture"] if state["map"] else "none"
        asks = [{"type": kind} for kind in ("pieces", "watched", "odds", "post")]  # the last two are the referee's
        asks += [{"type": "log", "start": 0}, {"type": "lines", "who": anyone}]
        asks += [{"type": "sheet", "draft": {"who": who, "names": [self.stat]}} for who in (viewer, anyone)]
        calls = [("GET", "/p/{key}"), ("GET", API), ("GET", PICTURE, None, picture)]
        for question in [*state["forms"], *(q.id for q in self.secret_questions())]:
            verb, *_ = self.guess().split()
            aim = random.choice(({"targets": [anyone]}, {"squares": self.square()}, {}))
            asks += [
                {"type": "action", "question": question, "draft": {"verb": verb, **aim}},
                {"type": "scope", "question": question},
                *({"type": "trace", "question": question, "line": self.guess()} for _ in range(3)),
                {
                    "type": "puts",
                    "question": question,
                    "puts": state["forms"].get(question, {}).get("usual", {}).get("puts", []),
                },
            ]
        # Each is refused, for its dice or because it is not theirs to change.
        thrown = [e.thrown for e in self.secret.session.events if e.thrown][-3:]
        asks += [{"type": "correct", "ticket": t.ticket, "was": t.faces, "line": "?"} for t in thrown]
        calls += [("POST", ASK, ask) for ask in asks]
        for call in random.sample(calls, 1 + len(calls) // 4):
            self.call(viewer, *call)
        style = random.choice(("markdown", "bbcode"))
        plain, secret = (export(twin.session, style, False, working=True) for twin in (self.plain, self.secret))
        assert plain == secret

    def answer(self, question):
        """As its player, who tries a few things that may be refused. Empty text is always taken."""
        random, viewer = self.random, question.who
        if isinstance(question.asked, Throw):
            faces = " ".join(random.choices("123456", k=question.asked.dice.count))
            for line in ("99", random.choice(("", faces))):
                ask = {"type": "throw", "questions": [question.id], "line": line, "picks": {question.id: ""}}
                if self.call(viewer, "POST", ASK, ask)[0] == 200:
                    return self.correct(viewer) if line and not self.discoverable else None
        tries = [self.guess() for _ in range(3)]
        for text in [*(line for line in tries if not line.startswith(("flee", "surrender", "open"))), ""]:
            route, body = random.choice(((ASK, {"type": "answer"}), (API_ANSWER, {})))
            if self.call(viewer, "POST", route, body | {"answers": {question.id: text}})[0] == 200:
                return
        raise AssertionError("The default was refused.")

    def correct(self, viewer):
        """The player changes their last throw, if it is still theirs to change."""
        self.play_the_unseen(viewer)
        for made in self.call(viewer, "GET", STATE)[1]["state"]["dice"]["latest"][-1:]:
            line = " ".join(self.random.choices("123456", k=made["count"]))
            self.call(
                viewer, "POST", ASK, {"type": "correct", "ticket": made["ticket"], "was": made["faces"], "line": line}
            )

    def private_entry(self):
        """The referee does something in one fight alone, and takes it back."""
        random, session = self.random, self.secret.session
        dice = "6" if session.fight.rules.name == "sr6" else "2D"
        who = random.choice([c.name for c in session.fight.roster() if c.role != "pc" and c.present])
        lines = [
            "note the butler did it",
            f"roll {dice}",
            f"roll {who} {dice} vs Foe {dice}",
            f"damage {who} {random.choice(('0', '1', '1D-6', '1D'))}",
            f"heal {who} 1",
            f"mod {who} -1 dust 2",
            f"effect {who} hexed 2",
            f"counter {who} psi 3",
            f"set {who} skills Firearms 1" if dice == "6" else f"set {who} skills Blade-2",
            f"orders {who} healing never",
            "add Zorblax",
            "dm +1 luck" if all(q.who not in self.secret.viewers for q in session.questions) else "note none",
            f"map draw {twins.secret_piece(random)}",
        ]
        before, version = in_plain_view(session), session.version
        with suppress(Mistake):
            self.secret.type(random.choice(lines))
        if session.version != version:
            if in_plain_view(session) == before:
                self.look(random.choice(self.plain.viewers))
            self.secret.type("undo")

    def play_the_unseen(self, viewer):
        """A player's change is held until then."""
        while theirs := self.secret_questions():
            if self.random.random() < 0.5:
                self.look(viewer)
            self.secret.session.answer({theirs[0].id: {"action": "done", "reactions": "no"}.get(theirs[0].kind, "")})

    def play(self, steps, npc_action):
        """Returns how many steps were compared."""
        for step in range(steps):
            open_now = self.plain.session.questions
            if not open_now or open_now[0].kind == "ending":
                return step
            question = open_now[0]
            viewer = question.who if question.who in self.plain.viewers else self.random.choice(self.plain.viewers)
            self.play_the_unseen(viewer)
            try:
                if self.discoverable:
                    self.check_undiscovered()
                self.look(viewer)
                if self.random.random() < 0.3:
                    self.private_entry()
                if step % 4 == 3 and question.kind == "action":
                    self.call(viewer, "POST", ASK, {"type": "healing", "chosen": step % 8 == 3})
                if step % 4 == 1 and question.kind == "action":
                    self.call(viewer, "POST", ASK, {"type": "counter", "name": "luck", "change": -1})
                if step % 8 == 5 and question.kind == "action" and viewer != ONLOOKER:
                    self.call(viewer, "POST", ASK, {"type": "roll", "draft": {"who": viewer, "names": [self.stat]}})
                    continue
                if viewer == question.who:
                    self.answer(question)
                else:
                    text = npc_action(question.asked) if isinstance(question.asked, Menu) else ""
                    for fight in self.both:
                        fight.session.answer({question.id: text})
            except Discovered:
                return step
        return steps


def attack_or_wait(menu):
    action = menu.default()
    return menu.spell(action) if menu.fight.rules.verbs[action.name].attack else "done"


def compare(folder, rules, secrets, seed, steps):
    """Returns the pair after play, and how many steps were compared."""
    random = Random(f"{rules} {secrets} {seed}")
    plain = secret = twins.open_scenario(rules, mapped=secrets in ("rooms", "an open door"))
    if secrets == "gear":
        plain = secret = twins.with_gear(plain)
        secret = twins.with_unseen_gear(secret, random)
    if secrets in ("people", "rooms"):
        secret = twins.with_unseen_people(secret, random)
    if "map" in plain:
        plain, secret = twins.with_rooms(plain, random), twins.with_rooms(secret, random)
    if secrets == "stats":
        plain, secret = twins.with_other_stats(plain, random), twins.with_other_stats(secret, random)
    if secrets == "effects":
        plain = twins.with_rules(plain)
        secret = twins.with_secret_effects(plain, random)
    sheets_differ = secrets in ("stats", "effects")
    with Served(folder / "plain", plain, seed, random) as one, Served(folder / "secret", secret, seed, random) as other:
        pair = Pair(one, other, random)
        pair.discoverable = sheets_differ or secrets == "an open door"
        for fight in pair.both:
            fight.type(*["map reveal 1,1"] * ("map" in plain), *[f"map open {HALL},3"] * (secrets == "an open door"))
            fight.type(*["orders npcs defense never", "orders npcs reactions never"] * sheets_differ)
        assert player_cards(one.session.fight) == player_cards(other.session.fight)
        played = pair.play(steps, (lambda menu: "done") if sheets_differ else attack_or_wait)
        if played == steps and not pair.discoverable and not pair.secret_questions():
            one.type("finish")
            other.type(f"finish {SECRET_SIDE}" if SECRET_SIDE in other.session.fight.sides() else "finish")
            if not one.session.fight.outcome.winner:
                pair.look(ONLOOKER)
        return pair, played


@pytest.mark.parametrize("secrets", ["people", "rooms", "an open door", "stats", "effects", "gear"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_same_bytes(tmp_path, rules, secrets):
    """A pair is given up once play has rightly parted its two fights, and another takes its place."""
    compared = 0
    for seed in range(STEPS):
        if compared < STEPS:
            compared += compare(tmp_path / str(seed), rules, secrets, seed, STEPS)[1]
    assert compared >= STEPS


def test_every_route_and_request_is_compared(tmp_path):
    """To open another to players, have `Pair.look` or `Pair.answer` ask for it."""
    tags, asked = {kind.__struct_config__.tag for kind in get_args(PlayerRequest)}, set()
    for seed in range(8):  # play is random, and one fight may end before every request is made
        pair, _ = compare(tmp_path / str(seed), "ct-updated", "rooms", seed, steps=40)
        asked.update(pair.plain.asked)
        if {tag for _, _, tag in asked} >= tags:
            break
    routes = [route for route in pair.plain.site.routes if getattr(route, "path", "") in PLAYER_ROUTES]
    assert {route.path for route in routes} == set(PLAYER_ROUTES)
    assert {(method, path) for method, path, _ in asked} == {(m, r.path) for r in routes for m in r.methods}
    assert {tag for _, _, tag in asked} >= tags

"""What any rule set must do. A new game is tested here once it has a bundled example."""

import re
from random import Random

import pytest
from table_talk import exact_state

from affray.ai.tables import QuietTable
from affray.engine.conditions import CONDITIONS
from affray.engine.questions import Throw
from affray.errors import Mistake
from affray.formats.scenario import examples, load, read_scenario, set_up
from affray.rules import RULE_SETS, rule_set
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.store import Store
from affray.session.unattended import everything
from affray.session.views.view import log, view


def sisters(name):
    """The rule sets that read the same scenarios."""
    return [other for other in RULE_SETS if rule_set(other).combatant is rule_set(name).combatant]


PAIRS = [(example, rules) for example, scenario in examples().items() for rules in sisters(scenario["rules"])]
each_pair = pytest.mark.parametrize(("example", "rules"), PAIRS)

RULINGS = (
    "damage {a} 2D+1",
    "damage {a}, {b} 7",
    "heal {a} 3",
    "heal {a} full",
    "rest {a} 20 minutes",
    "roll {a} 2D",
    "roll {a} 2D vs {b} 3D",
    "mod {a} -1 dust 2",
    "mod scene +1 against flares 1",
    "effect {a} {b} seared",
    "effect {a} marked x2 2",
    "effect {a} pinned until {b}'s turn ends",
    "effect {a} reeling",
    "effect scene haze 2",
    "uneffect marked",
    "counter {a} grit +1",
    "dm -1",
    "set {a} initiative 9",
    "set {a} condition out",
    "set {a} condition stunned",
    "set {a} condition hurt",
    "set {a} at 3",
    "set {a} cover true",
    "set {a} loaded 1",
    "remove {a}",
    "add {a}",
    "hide {a}",
    "reveal {a}",
    "trigger {a} {b}",
    "orders {a} never",
    "rethrow",
    "auto turn",
    ".",
)


# Only what every game has a place for.
WRITTEN = {
    "rule": [
        {"name": "Pain", "on": "attack", "dm": "-1 if attacker.wounded_stats else 0"},
        {"name": "Mark", "on": "hit", "when": "margin > 1", "apply": "marked"},
        {"name": "Grit", "on": "armor", "when": "target.counter('grit')", "points": -1},
        {"name": "Grit", "on": "wound", "when": "target.counter('grit')", "spend": "grit"},
    ],
    "effect": [
        {"name": "seared", "plain": True, "lasts": 2, "rule": [{"on": "round", "damage": "1"}]},
        {"name": "marked", "stacks": True, "rule": [{"on": "against", "dm": 1}, {"on": "end", "apply": "reeling"}]},
        {"name": "pinned", "forbids": ["moving", "attacking"]},
        {"name": "reeling", "forbids": ["acting"], "lasts": "until the end of their next turn"},
        {"name": "haze", "rule": [{"on": "initiative", "dm": -1}, {"on": "check", "dm": -1}]},
    ],
}


def random_fight(example, rules, random, written=False):
    declared = rule_set(rules).declared_options
    scenario = read_scenario(example)
    scenario |= {key: [*scenario.get(key, ()), *items] for key, items in WRITTEN.items() if written}
    fight = set_up(scenario, rules, {option.name: random.choice(option.values) for option in declared})
    for c in fight.roster():
        c.orders = type(c.orders)(random.choice(("typed", "program")), "ask", "ask", "ask", "ask")
    return Session.start(Store(None), fight, random.randrange(10**6))


def random_step(session, random, meddle):
    if random.random() < meddle:
        a, b = (c.name for c in random.sample(list(session.fight.people.values()), 2))
        try:
            enter(session, random.choice(RULINGS).format(a=a, b=b))
        except Mistake:
            pass
        else:
            return
    question = random.choice(session.questions)
    asked = question.asked
    if isinstance(asked, Throw):
        text = " ".join(str(random.randint(1, 6)) for _ in range(asked.dice.count))
    else:
        option = asked.at_random(random)
        text = asked.spell(option)
        assert asked.spell(asked.read(text)) == text
    session.answer({question.id: text})


def check_bounds(session):
    seen = view(session)
    for row in seen.rows:
        assert row.condition in CONDITIONS
        assert row.gauges
        assert all(0 <= gauge.now <= gauge.full for gauge in row.gauges), row
    for effect in (*seen.effects, *(effect for row in seen.rows for effect in row.effects)):
        assert all(int(last) >= seen.round for last in re.findall(r"through round (\d+)", effect.lasts))
    assert seen.prompts or seen.outcome
    assert len(set(session.fight.waiting)) == len(session.fight.waiting)
    assert hash(session.fight.key()) == hash(session.fight.copy().key())


def test_every_rule_set_has_an_example():
    assert {rules for _, rules in PAIRS} == set(RULE_SETS)


@each_pair
@pytest.mark.parametrize(("seed", "meddle"), [(1, 0), (2, 0.25)])
def test_random_legal_fights(example, rules, seed, meddle):
    random = Random(f"{example} {rules} {seed}")
    session = random_fight(example, rules, random, written=bool(meddle))
    states = [exact_state(session)]
    while session.questions and len(states) < 90:
        before = random.getstate()
        random_step(session, random, meddle)
        check_bounds(session)
        states.append(exact_state(session))
        if len(states) % 3 == 0 and meddle == 0:
            # Read back from storage at the last pause, the same answer leads to the same place.
            session.undo()
            session = Session(session.store, session.id)
            assert exact_state(session) == states[-2]
            random.setstate(before)
            random_step(session, random, meddle)
        assert exact_state(Session(session.store, session.id)) == states[-1]
    assert len(log(session)) == len([event for event in session.events if event.kind != "attack"])
    for state in reversed(states[:-1]):
        session.undo()
        assert exact_state(session) == state
    assert session.undo_label is None
    for state in states[1:]:
        session.redo()
        assert exact_state(session) == state


@each_pair
def test_tactics_end_the_fight_the_same_way_for_a_seed(example, rules):
    first, again, other = (
        Session.start(Store(None), load(example, rules), seed, unattended=everything) for seed in (5, 5, 6)
    )
    assert "limit" not in first.fight.outcome.reason
    assert log(first) == log(again) != log(other)


@each_pair
def test_a_fight_can_be_played_by_hand(example, rules):
    session = Session.start(Store(None), load(example, rules), 3)
    for _ in range(3000):
        if not session.questions:
            break
        prompt = view(session).prompts[0]
        enter(session, prompt.default if prompt.kind == "action" else "")
    assert "limit" not in session.fight.outcome.reason


@each_pair
def test_fights_run_with_no_log(example, rules):
    opening = load(example, rules)
    for seed in range(25):
        fight = opening.copy()
        fight.play_out(QuietTable(seed))
        assert "limit" not in fight.outcome.reason
    assert opening.round == 0

"""Mistakes in a rule are named as it is read, and an expression means what Python would."""

from math import floor
from random import Random

import pytest
from duels import duel
from table_talk import fight_of

from affray.engine.effects.expressions import simplified
from affray.engine.effects.parsing import read_expression
from affray.engine.effects.reading import read_rule
from affray.errors import Mistake
from affray.formats.house_rules import read_house_rules
from affray.rules import RULE_SETS, rule_set

WORDS = rule_set("ct-simple")().vocabulary


def read(text):
    return read_expression(text, WORDS, WORDS.moments["wound"])


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        ("ct-simple", 'on = "damge"\ndice = 1', '"damage"'),
        ("ct-simple", 'on = "damage"\nwhen = "naturl == 12"\ndice = 1', '"natural"'),
        ("ct-simple", 'on = "attack"\ndm = "-attacker.wonded_stats"', '"wounded_stats"'),
        ("ct-simple", 'on = "attack"\ndm = "natural"', "not known at this moment"),
        ("ct-simple", 'on = "attack"\ndice = 1', "gives only dm"),
        ("ct-simple", 'on = "attack"', "changes nothing"),
        ("ct-simple", 'on = "attack"\ndm = "weapon"', "is text"),
        ("ct-simple", 'on = "attack"\ndm = 1.5', "whole number"),
        ("ct-simple", 'on = "attack"\ndm = "who.dex"', "attacker or target"),
        ("ct-simple", 'on = "damage"\nwhen = "zone == \'haed\'"\ndice = 1', '"head"'),
        ("ct-simple", 'on = "damage"\nwhen = "zone == head"\ndice = 1', "in quotes"),
        ("ct-simple", 'on = "damage"\nwhen = "zone > 2"\ndice = 1', "text"),
        ("ct-simple", 'on = "damage"\nwhen = "natural = 12"\ndice = 1', "=="),
        ("ct-simple", 'on = "damage"\ndice = "1D"', "set dice to 1"),
        ("ct-simple", 'on = "attack"\ndm = "attacker.skill(\'Medicl\')"', '"Medical"'),
        ("ct-simple", 'on = "attack"\ndm = "__import__(\'os\').getpid()"', "not allowed"),
        ("ct-simple", 'on = "attack"\ndm = "9**9**9"', "not allowed"),
        ("ct-simple", 'on = "round"\ndamage = "1D dirct"', '"direct"'),
        ("ct-simple", 'on = "round"\ndamage = "1D"\nsave = "2D"', "what it needs"),
        ("ct-updated", 'on = "end"\ndamage = "1D"', "only an effect ends"),
        ("ct-book", 'on = "armor"\narmor = 1', "ct-book has no armor"),
        ("t5", 'on = "damage"\nwhen = "zone == \'head\'"\ndice = 1', "have no zone"),
        ("megatraveller", 'on = "damage"\ndice = 1', "gives only points"),
        ("sr6", 'on = "damage"\nwhen = "doubles"\npoints = 1', "have no doubles"),
        ("sr6", 'on = "round"\ndamage = "3 stun physical"', "not both"),
        ("sr6", 'on = "hit"\napply = "zaped"', '"zapped"'),
    ],
)
def test_a_mistake_names_the_rule_and_its_cure(rules, lines, said):
    with pytest.raises(Mistake) as caught:
        read_house_rules(f'rules = "{rules}"\n[[rule]]\nname = "Mine"\n{lines}')
    assert "Mine" in str(caught.value)
    assert said in str(caught.value)


def test_two_rules_of_one_name_and_moment_are_refused():
    with pytest.raises(Mistake, match="two are called"):
        fight_of(duel(rule=[{"name": "A", "on": "attack", "dm": 1}, {"name": "a", "on": "attack", "dm": 2}]))


def test_another_games_stat_is_no_counter_unless_someone_has_it():
    written = [{"name": "Mine", "on": "attack", "dm": "attacker.body"}]
    with pytest.raises(Mistake, match=r"Mine.*body"):
        fight_of(duel(rule=written))
    assert fight_of(duel(ana={"counters": {"body": 2}}, rule=written))


@pytest.mark.parametrize(
    "text",
    [
        "(" * 150 + "1" + ")" * 150,
        "-" * 299 + "1",
        "1+" * 149 + "1",
        "9" * 300,
        "1<(" * 18 + "dice" + ")<2" * 18,
        "x" * 301,
    ],
)
def test_what_is_too_long_or_deep_is_refused(text):
    with pytest.raises(Mistake):
        read(text)


def test_results_are_bounded():
    assert simplified(read("dice*999999*999999*999999"), {"dice": 9}) == 1_000_000
    assert simplified(read("6 // points"), {"points": 0}) == 0


def an_expression(random, depth):
    if not depth:
        return random.choice(["natural", "margin", "points", "doubles", "0", "1", "3", "7"])
    a, b, c = (an_expression(random, random.randrange(depth)) for _ in range(3))
    pairs = [f"{a} {op} {b}" for op in ("+", "-", "*", "and", "or", "==", "!=", "<", ">=")]
    others = [f"{a} // 2", f"-{a}", f"not {a}", f"{a} if {b} else {c}", f"min({a}, {b})", f"max({a}, {b}, {c})"]
    return f"({random.choice([*pairs, *others, f'{a} < {b} <= {c}', f'{a} in [{b}, {c}]'])})"


def test_expressions_mean_what_python_does_in_whatever_order_their_facts_come():
    random = Random(1)
    for _ in range(1500):
        if len(text := an_expression(random, 3)) > 300:
            continue
        facts = {name: random.randrange(-3, 9) for name in ("natural", "margin", "points", "doubles")}
        expression = read(text)
        for name in random.sample(list(facts), 4):
            expression = simplified(expression, {name: facts[name]})
        assert floor(expression) == eval(text, {}, facts), text


def test_any_text_is_read_or_refused():
    code = "natural zone target . dex has skill ( ) [ ] , 'head' \" ' 1 2.5 1e9 1j 0x1 + - * // / ** % == < in not is"
    odd = "if else and or lambda : for min None b'a' f'{1}' ... __class__ \\ \0 \n é \ud800"
    pieces = f"{code} {odd}".split(" ")
    random, accepted = Random(2), 0
    facts = {"natural": 7, "zone": "head", "target.dex": 5}
    for _ in range(8000):
        text = random.choice(("", " ")).join(random.choices(pieces, k=random.randint(1, 6)))
        try:
            found = simplified(read(text), facts)
        except Mistake:
            continue
        accepted += 1
        assert isinstance(found, int | float | tuple), text
    assert accepted > 100


@pytest.mark.parametrize("game", RULE_SETS)
def test_direct_damage_is_written_alike_in_every_game(game):
    rule = read_rule({"name": "Breached", "on": "round", "damage": "1D direct"}, rule_set(game)())
    assert (rule.damage.count, rule.damage_words) == (1, ("direct",))


@pytest.mark.parametrize("on", ["start", "end"])
def test_only_an_effect_starts_or_ends(on):
    with pytest.raises(Mistake, match="Put this rule in an effect"):
        read_rule({"name": "Loose", "on": on, "remove": "wet"}, rule_set("cepheus")())

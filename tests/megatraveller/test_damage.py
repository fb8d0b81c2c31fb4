"""Penetration, hits, and what becomes of them afterwards."""

from collections import Counter
from itertools import product

import pytest
from derivations import figures
from mega_talk import duel, person, scenario
from table_talk import fight_of

from affray.analysis.matchup import Matchup
from affray.engine.actions import plan
from affray.engine.play.grammar import read_action
from affray.engine.table import Table
from affray.errors import Illegal
from affray.rules.megatraveller.damage import Impact, damage, margin_column
from affray.rules.megatraveller.gear.tables import bundled_gear
from affray.rules.megatraveller.hits import hits_for
from affray.solve.plain import solve

CHEST, HEAD, LEG = "4 3", "6 3", "1 3"


@pytest.mark.parametrize(
    ("gun", "pens"),
    [
        ("Rifle", [4, 4, 4, 2, 2, 1]),
        ("SMG", [3, 3, 1, 0, 0, 0]),
        ("Gauss Rifle", [7, 7, 7, 7, 7, 3]),
        ("Snub Pistol", [6] * 6),
    ],
)
def test_penetration_falls_with_range(gun, pens):
    assert [bundled_gear().weapon(gun).pen_at(band) for band in range(6)] == pens


@pytest.mark.parametrize(
    ("pen", "armor", "points"),
    [
        (4, 2, [2, 4, 8, 8, 16, 16, 32, 32]),
        (1, 0, [2, 4, 8, 8, 16, 16, 32, 32]),
        (5, 3, [1, 2, 4, 4, 8, 8, 16, 16]),
        (3, 3, [1, 2, 4, 4, 8, 8, 16, 16]),
        (0, 0, [1, 2, 4, 4, 8, 8, 16, 16]),
        (2, 3, [0, 0, 1, 1, 2, 2, 4, 4]),
    ],
)
def test_the_damage_table(pen, armor, points):
    impact = Impact(4, pen, (armor,) * 6, True)
    assert [damage(impact, "torso", margin_column(m))[0] for m in (0, 1, 2, 3, 4, 7, 8, 17)] == points


@pytest.mark.parametrize(
    ("weapon", "armor", "thrown", "place", "options", "taken"),
    [
        ("Rifle", "", "3 3", CHEST, {}, 1),  # 3 x 1/2
        ("Rifle", "", "3 3", HEAD, {}, 3),  # fractions are dropped last: 3 x 1/2 x 2
        ("Rifle", "", "4 4", LEG, {}, 3),
        ("Rifle", "", "4 4", LEG, {"location_damage": "off"}, 6),
        ("Rifle", "Cloth", "5 5", LEG, {}, 2),  # flat points are not halved
        ("Rifle", "Cloth", "3 4", HEAD, {}, 6),  # cloth leaves the head bare
        ("Rifle", "Flak Jacket", "4 4", CHEST, {}, 3),
        ("Laser Rifle", "Reflec and Cloth", "4 4", CHEST, {}, 1),
        ("Rifle", "Reflec", "4 4", CHEST, {}, 6),
        ("Hands", "", "4 5", HEAD, {}, 2),  # a punch is not doubled
        ("Hands", "Jack", "4 5", CHEST, {}, 1),
        ("Club", "", "4 4", HEAD, {}, 4),
    ],
)
def test_a_hit(weapon, armor, thrown, place, options, taken):
    game = duel({"weapons": weapon}, {"armor": armor}, range="close", **options).type("Bo", thrown, place)
    assert game["Bo"].body.taken == taken


def test_the_hits_table():
    table = ["1/1", "2/1", "2/2", "2/3", "3/3", "3/4", "3/5", "4/5", "4/6", "4/7", "5/7", "5/8", "5/9", "6/9", "6/10"]
    for first, hits in zip(range(3, 46, 3), table, strict=True):
        assert {"{}/{}".format(*hits_for(first + more)) for more in range(3)} == {hits}
    assert (hits_for(1), hits_for(99)) == ((1, 1), (6, 10))


@pytest.mark.parametrize(
    ("points", "state"), [(0, "3/5 unhurt"), (2, "1/5 hurt"), (3, "0/5 out"), (7, "0/1 out"), (8, "0/0 dead")]
)
def test_out_then_dead(points, state):
    assert duel().type(f"damage Bo {points}").state("Bo") == state


def test_older_wounds_lower_hits():
    assert duel({}, {"current": "444"}).state("Bo") == "2/3 (444) hurt"


def test_every_declared_attack_is_resolved_on_the_fallen():
    game = duel({"weapons": "ACR"}).type("autofire Bo", "3 4 3 4 3 4", f"{CHEST} " * 3)
    assert game.state("Bo") == "0/0 dead"


def test_the_referees_harm_and_healing():
    game = duel().type("damage Bo 9 half")
    assert game.state("Bo") == "0/4 out"
    assert game.type("heal Bo 2").state("Bo") == "1/5 hurt"
    assert game.type("set Bo upp AAA777").state("Bo") == "2/7 hurt"
    assert game.type("set Bo taken 5").state("Bo") == "0/6 out"
    assert game.type("set Bo condition hurt").state("Bo") == "1/7 hurt"
    assert game.type("heal Bo full").state("Bo") == "4/7 unhurt"
    with pytest.raises(Illegal, match="dead"):
        game.type("damage Bo 11", "heal Bo 1")


def test_after_the_fight_each_point_is_a_die_off_the_stats():
    game = duel({}, {"orders": "ask"}).type("damage Bo 3", "done", "yes", "rest all 0 minutes")
    assert game.asking == "Bo throws 3D for the lasting wounds from 3 points"
    game.type("6 5 1")
    assert game.prompts[0].default == "leaving STR 1, DEX 2, END 6"
    with pytest.raises(Illegal, match="cannot make"):
        game.type("333")
    assert game.type("072").state("Bo") == "2/2 (072) out"
    assert game.type("rest Bo 10 minutes").state("Bo") == "2/3 (374) hurt"
    assert game.type("rest Bo 30 minutes medical-1").state("Bo") == "3/5 unhurt"


def test_a_survivor_keeps_a_point_and_the_dead_throw_nothing():
    game = duel().type("damage Ana 8", "damage Bo 7", "rest all 0 minutes", "6 6 6 6 6 6 6")
    assert (game.state("Ana"), game.state("Bo")) == ("0/0 dead", "1/1 (001) serious")


def declared(line, *people, **setting):
    fight = fight_of(scenario(*people, **setting))
    actor = fight.roster()[0]
    planned = plan(fight, actor, read_action(fight, actor, line))
    fight.stages = list(reversed(planned.stages))
    return fight, planned


def test_exact_odds_of_a_called_shot():
    ana = person("Ana", "Red", upp="7A8977", weapons="Gauss Rifle", skills="Gauss Rifle-3")
    fight, planned = declared(
        "snapshot Bo low walking", ana, person("Bo", "Blue", armor="Cloth", speed=1), range="medium"
    )
    assert [attack.figures for attack in planned.attacks] == [(("dm", 2),)]
    odds = solve(fight, lambda end: (end.roster()[0].weapons[0].magazine.loaded, end.roster()[1].body.condition))
    expected = figures.MEGATRAVELLER_GAUSS_RIFLE_CALLED_LOW
    assert odds == pytest.approx({(39, condition): chance for condition, chance in expected.items()}, abs=1e-11)


class Scripted(Table):
    logs = True

    def __init__(self, faces):
        self.faces = list(faces)

    def throw(self, throw):
        return throw.dice.read(tuple(self.faces.pop(0) for _ in range(throw.dice.count)))


@pytest.mark.parametrize(("weapon", "armor"), [("Rifle", "Mesh"), ("Hands", "Jack")])
def test_the_unwatched_path_has_the_odds_of_logged_play(weapon, armor):
    people = person("Ana", "Red", weapons=weapon), person("Bo", "Blue", armor=armor)
    fight, _ = declared("Bo +2", *people, range="close")
    taken = Counter()
    for faces in product(range(1, 7), repeat=4):
        played = fight.copy()
        played.play_out(Scripted(faces))
        taken[played.roster()[1].body.taken] += 1 / 6**4
    assert solve(fight, lambda end: end.roster()[1].body.taken) == pytest.approx(taken)


def test_a_long_volley_stays_small_enough_to_solve():
    fight, _ = declared("autofire Bo", person("Ana", "Red", weapons="SMG"), person("Bo", "Blue", armor="Battle Dress"))
    odds = Matchup(fight, "Ana", "Bo").odds("autofire")
    assert odds.exact
    # Each of four attacks at +1 for 7+ needs a margin of 2, which is 8 or more: 15 in 36.
    assert odds.targets["Bo"].conditions["unhurt"] == pytest.approx((21 / 36) ** 4)

"""Shadowrun's grenades, smoke and gas."""

from itertools import product
from math import comb, cos, hypot, radians, sin

import pytest
from runners import figures, planned, runner
from table_talk import Game, fight_of

from affray.ai.choosing import choose
from affray.analysis.odds import odds_of
from affray.engine.play.grammar import read_action
from affray.errors import Illegal
from affray.rules.sr6.blasts.clouds import power_at

GUARD = {"body": 4, "skills": "Athletics 4", "armor": "Armor Vest", "dice": "typed", "orders": "ask"}


def street(weapon="Frag", places=(25, 32), ana=None, guard=None):
    """Ana throws 8 dice."""
    ana = {"agility": 4, "strength": 4, "skills": "Athletics 4, Exotic Weapons 4", "weapons": [weapon]} | (ana or {})
    guards = [
        runner(name, "Blue", at=at, **GUARD | (guard or {})) for name, at in zip(("Al", "Bo"), places, strict=False)
    ]
    return {
        "rules": "sr6",
        "combatant": [runner("Ana", "Red", at=0, **{"dice": "typed", "orders": "ask"} | ana), *guards],
    }


def begun(*arguments, **fields):
    game = Game(street(*arguments, **fields))
    return game.type(" ".join({"Ana": "6", "Al": "3", "Bo": "1"}[prompt.name] for prompt in game.prompts))


def carried(c):
    return {active.effect.name: active.stacks for active in c.effects}


def test_the_worked_example():
    assert figures(street(), "throw grenade Al") == [(8, 6, 16)]
    game = begun().type("throw grenade Al", "65443221", "avoid", "dirt")
    assert game.prompts[0].dice == 1
    game.reopened().type("5", "45", "34")
    assert "goes off at 30 m" in game.log
    game.reopened().type("6521 5322")
    assert [(c.place, c.body.physical, c.prone) for c in (game["Al"], game["Bo"])] == [(24, 7, True), (32, 8, True)]
    assert "Edge" not in game.log
    assert (str(game["Ana"].weapons[0]), game["Ana"].body.boxes) == ("Fragmentation Grenade x0", 0)


def test_the_plan_has_the_rings_and_who_is_in_them():
    fight, plan = planned(street("HE", (10, 12)), "throw Al")
    assert plan.area.rings == ((1, "16P"), (3, "10P"), (15, "4P"))
    assert [(fight.name(who), ring) for who, ring in plan.area.caught] == [("Al", 0), ("Bo", 1), ("Ana", 2)]


def binomial(dice):
    return [comb(dice, hits) * 2 ** (dice - hits) / 3**dice for hits in range(dice + 1)]


@pytest.mark.parametrize(("defense", "less"), [("none", 0), ("dirt", 2)])
def test_the_odds_follow_every_scatter(defense, less):
    down = 0.0
    for (hits, p), far, way in product(enumerate(binomial(8)), *[list(map(sum, product(range(1, 7), repeat=2)))] * 2):
        metres, angle = max(0, far - hits - 2), radians((way - 7) * 36)
        off = round(hypot(round(metres * cos(angle), 2) - 2, round(metres * sin(angle), 2)), 6)
        dv = (16 if off <= 1 else 12 if off <= 3 else 8) - less
        down += p / 36**2 * sum(q for soak, q in enumerate(binomial(4)) if dv - soak >= 10)
    fight = fight_of(street(places=(25, 27)))
    ana = fight.roster()[0]
    odds = odds_of(fight, ana, read_action(fight, ana, "throw Al"), defense)
    assert odds.exact
    assert odds.targets["Bo"].down == pytest.approx(down)


@pytest.mark.parametrize(
    ("weapon", "places", "line", "reason"),
    [
        ("Frag", (60,), "throw Al", "AR 0"),
        ("Alpha Grenade Launcher", (4,), "launch Al", "needs 5 m"),
        ("Frag", (20,), "ss Al", "throw"),
        ("Frag", (20,), "launch Al", "nothing to launch"),
    ],
)
def test_refusals(weapon, places, line, reason):
    with pytest.raises(Illegal, match=reason):
        planned(street(weapon, places, {"strength": 3}), line)


def test_a_launcher_fires_what_it_is_loaded_with():
    game = begun("Antioch with stun grenade", (30,))
    game.type("Al", "4h", "none", "13", "4h")
    assert (game["Al"].body.stun, game["Ana"].weapons[0].magazine.loaded) == (6, 7)
    assert carried(game["Al"]) == {"prone": 1, "blinded": 1, "deafened": 1, "dazed": 1}


def test_a_flash_pak_blinds_by_ring():
    game = begun("Flash-Pak", (25, 27)).type("throw Al", "4h", "none", "none", "=2")
    assert [carried(game[name]) for name in ("Al", "Bo", "Ana")] == [{"blinded": 3}, {"blinded": 2}, {}]


def test_avoiding_takes_the_place_of_a_move_and_a_long_dive_ends_prone():
    game = begun("Flash-Pak", (25, 33)).type("throw Al", "4h", "none", "avoid", "3h", "=2", "done")
    assert (game["Bo"].place, carried(game["Bo"])) == (36, {"prone": 1})
    game.type("stand")
    for line in ("move Ana", "sprint Ana"):
        with pytest.raises(Illegal, match="has moved"):
            game.type(line)


def test_those_who_stood_apart_stay_apart_when_the_target_dives():
    game = begun("HE", (25, 25)).type("throw Al", "4h", "avoid", "none", "1h", "=2")
    assert "soak of 16P" in game.prompts[0].text
    assert "soak of 4P" in game.prompts[1].text


def test_hitting_the_dirt_against_a_shot():
    game = begun("Uzi", guard={"weapons": ["Uzi"]}).type("ss Al", "1h", "dirt")
    assert game.prompts[0].dice == 8
    assert game.type("2h", "ss Ana").prompts[0].dice == 1
    assert game.type("undo", "stand", "ss Ana").prompts[0].dice == 3


def test_smoke_blinds_inside_and_through_it():
    game = begun("Smoke", guard={"weapons": ["Uzi"], "agility": 9}).type("throw Al", "4h", "=2")
    assert game.type("ss Ana").prompts[0].dice == 3
    assert game.type("undo", "done", "ss Ana").prompts[0].dice == 6
    assert game.type("undo", "ss Ana no-edge", "1h", "none").prompts[0].dice == 3
    assert game.type("undo", "undo", "undo", "effect Bo thermographic vision", "ss Ana").prompts[0].dice == 9


@pytest.mark.parametrize(
    ("metres", "powers"),
    [(5, [9] * 5 + [4] * 3 + [2] * 2), (10, [4] * 5 + [2] * 3), (15, [4] * 4 + [2] * 2), (20, [2] * 5), (21, [])],
)
def test_gas_thins(metres, powers):
    assert [power for age in range(1, 12) if (power := power_at(9, metres, age))] == powers


def test_gas_tells_once_at_the_end_of_the_next_round():
    game = begun("CS").type("throw Al", "4h", "=2", "done", "done")
    assert game.acting == "Ana"
    game.type("done", "done", "done")
    assert [(prompt.dice, prompt.text.count(f"Power {n}")) for prompt, n in zip(game.prompts, (8, 4), strict=True)] == [
        (7, 1)
    ] * 2
    game.reopened().type("3h 4h")
    assert (game["Al"].body.stun, carried(game["Al"]), game["Bo"].effects) == (5, {"dazed": 1, "nauseated": 1}, ())
    game.type("uneffect Al nauseated")
    for _ in range(12):
        game.type("done")
    assert [cloud.area.radius for cloud in game.fight.effects] == [10]


def test_a_gas_mask_keeps_it_out():
    game = begun("CS", guard={"effects": ["gas mask"]}).type("throw Al", "4h", "=2")
    assert not game["Al"].doses


@pytest.mark.parametrize(("friend", "throws"), [(0, True), (26, False)])
def test_the_tactics_throw_at_a_bunch_and_spare_friends(friend, throws):
    setting = street(places=(25, 26), ana={"weapons": ["Uzi", "Frag"]})
    setting["combatant"].append(runner("Cy", "Red", at=friend))
    fight = fight_of(setting)
    action = choose(fight, fight.roster()[0], fight.rules.tactics["standard"]).action
    assert (action.name == "throw") == throws


def test_smoke_is_listed_as_unplayed():
    fight = fight_of(street(ana={"weapons": ["Smoke", "CS", "Frag"]}))
    assert fight.rules.tactician.unplayed(fight, fight.roster()[0]) == ["Smoke Grenade"]


def test_the_odds_look_ahead_to_gas():
    """CS has Power 8 within 5 m, and 4 within 15. With no map it lies on the line. Al resists with 7 dice."""
    expected = 0.0
    for (hits, p), far, way in product(enumerate(binomial(8)), *[list(map(sum, product(range(1, 7), repeat=2)))] * 2):
        power = 8 if abs(max(0, far - hits - 2) * cos(radians((way - 7) * 36))) <= 5 else 4
        expected += p / 36**2 * sum(q for resisted, q in enumerate(binomial(7)) if power - resisted == 3)
    fight = fight_of(street("CS"))
    ana = fight.roster()[0]
    odds = odds_of(fight, ana, read_action(fight, ana, "throw Al"))
    assert odds.exact
    assert odds.targets["Al"].damage[3] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("weapon", "at", "effects", "throws"),
    [
        ("Stun Grenade", 20, [], True),
        ("Stun Grenade", 12, [], False),
        ("CS", 30, [], True),
        ("CS", 30, ["gas mask"], False),
    ],
)
def test_a_crowd_is_no_reason_to_catch_friends_or_to_gas_the_masked(weapon, at, effects, throws):
    ana = runner("Ana", "Red", at=0, agility=4, strength=4, skills="Athletics 4, Firearms 4", weapons=["Uzi", weapon])
    crowd = runner("Guard", "Blue", at=at, count=6, role="grunt", group="desk", effects=effects)
    fight = fight_of({"rules": "sr6", "combatant": [ana, runner("Cy", "Red", at=0, body=9), crowd]})
    assert (choose(fight, fight.roster()[0], fight.rules.tactics["standard"]).action.name == "throw") == throws


def test_those_who_avoid_it_throw_side_by_side():
    game = begun("Flash-Pak", (25, 33)).type("throw Al", "4h", "avoid", "avoid")
    assert [prompt.name for prompt in game.prompts if "Avoid Incoming" in prompt.text] == ["Al", "Bo"]
    game.reopened().type("Bo: 3h", "Al: 1h")
    assert (game["Al"].place, game["Bo"].place) == (24, 36)


def test_someone_who_is_removed_while_avoiding_it_throws_nothing():
    game = begun("Flash-Pak", (25, 33)).type("throw Al", "4h", "avoid", "avoid", "remove Bo")
    assert [prompt.name for prompt in game.prompts] == ["Al"]


def test_toughness_is_thrown_side_by_side():
    game = begun("HE", (25, 25), guard={"qualities": "Toughness"}).type("throw Al", "4h", "none", "none", "=2")
    game.type("1h 1h")
    assert [prompt.name for prompt in game.prompts if "Toughness" in prompt.text] == ["Al", "Bo"]
    game.reopened().type("2 6")
    assert (game["Al"].body.physical, game["Bo"].body.physical) == (16 - 1, 4 - 2)

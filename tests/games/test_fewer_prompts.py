"""Questions that the `main` dice order, a squad and side-by-side answers spare the table."""

import re

import pytest
from runners import duel, runner
from table_talk import Game

from affray.session.views.dice_sheet import dice_sheet
from affray.session.views.forms import form


def asked(game):
    return [(game.fight.name(question.who), question.asked.kind) for question in game.session.questions]


def shot_in_the_chest(damage, **ana):
    """With an autopistol against cloth: 3D, of which the first is random, less 8 armor points."""
    gun = {"name": "Gun", "side": "Them", "upp": "777777", "weapons": ["Autopistol"], "dice": "typed", "morale": 7}
    pc = {"name": "Ana", "side": "Us", "role": "pc", "upp": "999777", "morale": 7, "armor": "Cloth", **ana}
    game = Game({"rules": "ct-updated", "range": "short", "combatant": [gun, pc]})
    return game.type("=2 =6", "aimed Ana", "3 4", "4 3", damage)


@pytest.mark.parametrize(
    ("ana", "first"),
    [
        ({"dice": "main", "upp": "555777"}, "places dice 4 4, less 3 armor points"),
        ({"dice": "typed"}, "may spend 8 armor points"),
        ({"dice": "main", "upp": "222777"}, "may spend 8 armor points"),  # one die keeps 3 points or more
    ],
)
def test_armor_stops_the_random_dice_unasked_when_that_risks_nothing(ana, first):
    assert first in shot_in_the_chest("5 4 4", **ana).prompts[0].text


@pytest.mark.parametrize(
    ("ana", "asks"),
    [
        ({"dice": "main"}, False),  # 13 - 8 leaves 5 points, and every stat is 9
        ({"dice": "main", "upp": "599777"}, True),
        ({"dice": "typed"}, True),
    ],
)
def test_damage_that_can_zero_no_stat_is_placed_unasked(ana, asks):
    game = shot_in_the_chest("5 4 4", **ana)
    assert (asked(game) == [("Ana", "defense")]) == asks
    assert asks or sum(game["Ana"].body.stats) == 27 - 5


def test_placed_dice_are_told_in_numbers():
    game = shot_in_the_chest("5 4 4", dice="main", upp="5BB777")
    board = form(game.session, game.session.questions[0].asked)
    assert board.title.startswith("Ana places dice 4 4, less 3 armor points")
    assert re.search(r"leaving STR 5, DEX \d+, END \d+$", board.usual.label)


def test_the_dice_of_another_action_are_not_shown_above_a_defense():
    game = shot_in_the_chest("5 4 4", dice="main", upp="555777")
    assert dice_sheet(game.session, game["Ana"].id).latest == []
    assert {made.thrower for made in dice_sheet(game.session, "").latest} == {"Gun"}


def two_are_hit(**defender):
    """By 3 hits each, to none."""
    gun = runner("Gun", "Them", agility=6, skills="Firearms 6", weapons=["Uzi IV"], dice="typed", orders="never")
    pcs = [runner(name, "Us", dice="program", **defender) for name in ("Ana", "Bo")]
    game = Game({"rules": "sr6", "range": "near", "surprise": "Them", "combatant": [gun, *pcs]})
    while game.prompts[0].kind != "action":
        game.type("")
    game.type("dice Us typed", "orders Us defense ask", "wide Ana Bo", "3h 3h")
    while game.prompts[0].kind != "throw":
        game.type("none")
    return game.type("0h 0h")


def test_defenders_choose_their_edge_side_by_side():
    game = two_are_hit(role="pc", edge=3)
    assert asked(game) == [("Ana", "defense"), ("Bo", "defense")]
    game.type("Bo: buy")
    assert asked(game) == [("Ana", "defense")]
    assert "Bo spends 3 Edge to buy a hit" in game.type("none").log


def test_their_rerolls_are_thrown_side_by_side():
    game = two_are_hit(role="pc", edge=3).type("reroll 2", "reroll")
    assert asked(game) == [("Ana", "reroll"), ("Bo", "reroll")]


def test_grunts_choose_side_by_side_and_one_who_is_left_short_chooses_again():
    game = two_are_hit(role="grunt", group="crew", professional_rating=4)
    assert asked(game) == [("Ana", "defense"), ("Bo", "defense")]
    game.type("buy", "buy")
    assert "Bo has 1 Edge to spend" in game.asking
    game.type("reroll", "1h")
    assert game["Ana"].edge.points == game["Bo"].edge.points == 0


def test_a_renamed_member_sees_the_round_out_with_the_squad():
    thugs = {"name": "Thug", "side": "Them", "count": 3, "squad": True, "upp": "777777"}
    ana = {"name": "Ana", "side": "Us", "upp": "777777"}
    game = Game({"rules": "ct-simple", "surprise": "Them", "combatant": [thugs, ana]})
    game.type("rename Thug 2 to Mick")
    assert [game.fight.name(who) for who in game.prompts[0].followers] == ["Mick", "Thug 3"]


def test_toughness_is_thrown_side_by_side_after_a_burst_of_fire():
    game = two_are_hit(role="pc", qualities="Toughness").type("0h 0h")
    assert [prompt.name for prompt in game.prompts if "Toughness" in prompt.text] == ["Ana", "Bo"]
    game.reopened().type("6 2")
    assert game["Bo"].body.boxes - game["Ana"].body.boxes == 1


@pytest.mark.parametrize(("edge", "first"), [(3, "throw"), (4, "defense")])
def test_a_defender_who_cannot_act_is_asked_only_if_they_can_add_edge_before_the_throw(edge, first):
    game = duel(bo={"role": "pc", "edge": edge, "orders": "ask"})
    game.type("set Bo majors 0", "set Bo minors 0", "sa Bo", "3h")
    assert [(prompt.name, prompt.kind) for prompt in game.prompts] == [("Bo", first)]
    assert game.prompts[0].dice == 6 if first == "throw" else game.type("boost").prompts[0].dice == 6 + 4

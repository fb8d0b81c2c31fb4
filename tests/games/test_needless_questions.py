"""What a live table does not ask, and what it asks of several at once."""

import pytest
from table_talk import Game

from affray.errors import Illegal
from affray.session.advice import risks_ahead
from affray.session.commands import players
from affray.session.views.transcript import ONLOOKER
from affray.session.views.view import view

CHEST = "4 3"


def fight(rules="ct-updated", weapon="Autopistol", **pc):
    """Gun's turn, with their dice typed in, against two PCs."""
    gun = {"name": "Gun", "side": "Them", "upp": "777777", "weapons": [weapon], "dice": "typed", "morale": 7}
    pcs = [{"name": name, "side": "Us", "role": "pc", "upp": "999777", "morale": 7, **pc} for name in ("Ana", "Bo")]
    return Game({"rules": rules, "range": "short", "combatant": [gun, *pcs]}).type("=2 =6 =7")


def asked(game):
    return [(game.fight.name(question.who), question.asked.kind) for question in game.session.questions]


def shot(game, damage):
    """Gun hits Ana's chest with 10 or more, so that at least one die is random."""
    return game.type("aimed Ana", "6 5", CHEST, damage)


def test_armor_that_stops_every_die_is_spent_unasked():
    game = shot(fight(armor="Cloth"), "2 3 3")  # 3D-8
    assert asked(game) == [("Ana", "action")]
    assert game.state("Ana") == "999 unhurt"


def test_armor_that_cannot_stop_them_all_is_a_choice():
    assert asked(shot(fight(armor="Cloth"), "3 3 4")) == [("Ana", "defense")]


def test_damage_dice_that_cannot_get_through_are_not_asked_for():
    game = fight("ct-simple", "Body Pistol", armor="Battle Dress").type("attack Ana +4", "6 5", CHEST)
    assert asked(game) == [("Ana", "action")]
    assert "= 0 points" in game.log


@pytest.mark.parametrize(("end", "question"), [("B", "Stun Check"), ("C", "action")])
def test_a_stun_check_that_cannot_fail_is_not_asked_for(end, question):
    game = fight(upp=f"39{end}777").type("damage Ana 3 lethal", "1")
    assert asked(game)[0][1] == question


def test_the_unconscious_place_no_dice():
    game = fight().type("set Ana stats 099", "damage Ana 1D+1")
    assert game["Ana"].down
    while asked(game)[0][1] in ("damage", "minutes out"):
        game.type("")
    assert asked(game) == [("Gun", "action")]
    assert game["Ana"].body.stats == (0, 9, 9)  # the advice puts it all on the stat that is gone already


@pytest.mark.parametrize(("dice", "question"), [("main", ("Gun", "action")), ("typed", ("Ana", "soak"))])
def test_the_unconscious_throw_only_if_every_die_is_typed(dice, question):
    attributes = dict.fromkeys(("body", "agility", "reaction", "strength", "willpower", "intuition"), 3)
    people = [{"name": name, "side": name, "attributes": attributes} for name in ("Gun", "Ana", "Bo")]
    game = Game({"rules": "sr6", "combatant": people}).type("set Gun initiative 40", "set Ana role pc")
    game.type("set Ana condition out", f"dice Ana {dice}", "damage Ana 2")
    assert asked(game) == ([question] if dice == "typed" else [(game.acting, "action")])


@pytest.mark.parametrize(("orders", "question"), [({}, "initiative"), ({"healing": "ask"}, "healing")])
def test_a_healed_point_goes_by_the_advice_unless_they_want_the_choice(orders, question):
    game = fight(current="589", orders=orders).type("done", "done", "done")
    assert asked(game)[0][1] == question
    assert game["Ana"].body.stats == ((5, 8, 9) if orders else (6, 8, 9))


def test_two_pcs_hit_by_one_action_place_their_dice_side_by_side():
    game = fight().type("set Bo stats 949", "dice referee typed", "damage Us 2D", "2 3", "4 1")
    assert asked(game) == [("Ana", "defense"), ("Bo", "defense")]
    anas, bos = game.prompts
    assert "2 3" in anas.text
    assert "4 1" in bos.text
    # Each is advised on their own stats: Bo's DEX of 4 can lose the 4, the 1 or nothing.
    assert bos.risks
    assert {risk.answer[2] for risk in bos.risks} <= set("034")
    assert risks_ahead(game.fight, game.session.questions[1], lambda: None) == ()
    game.type("Bo: str")
    assert [prompt.id for prompt in game.prompts] == [anas.id]
    game.reopened().type("end")
    assert (game.state("Ana"), game.state("Bo")) == ("994 hurt", "449 hurt")


def test_their_throws_are_open_together_too():
    game = fight("ct-simple", upp="399777").type("damage Us 3")
    assert asked(game) == [("Ana", "random stat"), ("Bo", "random stat")]
    assert asked(game.type("1 2")) == [("Ana", "Stun Check"), ("Bo", "Stun Check")]
    game.type("1 1 6 6")
    assert (game["Ana"].body.condition, game["Bo"].body.condition) == ("stunned", "out")


def test_a_player_asks_for_the_choice_of_healing_for_themself_alone():
    game = fight()
    players.choose_healing(game.session, game["Ana"].id, True)
    rows = view(game.session, game["Ana"].id).rows
    assert {row.name: row.chooses_healing for row in rows} == {"Gun": None, "Ana": True, "Bo": None}
    assert game["Bo"].orders.healing == "always"
    with pytest.raises(Illegal):
        players.choose_healing(game.session, ONLOOKER, True)

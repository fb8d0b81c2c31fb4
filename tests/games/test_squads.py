"""Alike NPCs who share an initiative and a turn."""

from collections import Counter
from itertools import groupby

import pytest
from table_talk import Game, exact_state, fight_of

import affray
from affray.errors import Illegal
from affray.rules import RULE_SETS
from affray.session.views.view import log, view

each_game = pytest.mark.parametrize("rules", RULE_SETS)
SIXES = dict.fromkeys(("body", "agility", "reaction", "strength", "willpower", "intuition"), 6)


def scenario(rules="ct-simple", count=3, thug=None, **more):
    sheet = {"attributes": SIXES, "weapons": ["Colt America L36"]} if rules == "sr6" else {"upp": "FFFFFF"}
    sheet = {"weapons": ["Revolver"]} | sheet
    pcs = [{"name": name, "side": "Us", "role": "pc", "dice": "program", "orders": "never"} for name in ("Ana", "Bo")]
    thugs = {"name": "Thug", "side": "Them", "count": count, "squad": True, **(thug or {})}
    return {"rules": rules, "combatant": [sheet | entry for entry in (*pcs, thugs)], **more}


def at_their_turn(source, seed=1):
    game = Game(source, seed)
    while not game.acting.startswith("Thug"):
        game.type("done")
    return game


def throws(game):
    return Counter(event.thrown.ticket.split("/")[2] for event in game.session.events if event.thrown)


def deeds(game, words):
    return [line.text for line in log(game.session) if line.kind == "action" and words in line.text]


def waits_for_a_thug(game):
    return game.fight.round == 1 and game.asking.startswith("Thug")


@each_game
def test_a_swarm_throws_once_and_stands_together_in_the_order(rules):
    game = Game(scenario(rules, 24))
    assert throws(game)["initiative"] in (0, 3)
    assert throws(game)["Morale"] in (0, 3)
    assert throws(game)["a tie in the order of play"] < 12
    order = [game.fight.name(who)[:4] for who in (game.fight.acting, *game.fight.waiting)]
    assert [len(list(run)) for name, run in groupby(order) if name == "Thug"] == [24]
    assert len({row.initiative for row in view(game.session).rows if row.squad == "Thug"}) == 1


@each_game
def test_one_action_is_taken_by_them_all_in_one_step(rules):
    game = at_their_turn(scenario(rules))
    before = exact_state(game.session)
    assert [game.fight.name(who) for who in game.prompts[0].followers] == ["Thug 2", "Thug 3"]
    game.type("other: shouts")
    if game.acting == "Thug 1":  # the game allows more than one action
        game.type("done")
    assert [deed[:6] for deed in deeds(game, "shouts")] == ["Thug 1", "Thug 2", "Thug 3"]
    assert not waits_for_a_thug(game)
    assert exact_state(game.reopened().type(f"undo {1 + (game.session.undo_label == 'done')}").session) == before


@each_game
def test_their_tactics_play_them_all_in_one_step(rules):
    game = at_their_turn(scenario(rules)).type("auto turn")
    assert not waits_for_a_thug(game)
    assert "cannot do the same" not in game.log


def test_they_leave_a_fallen_target_for_another():
    source = scenario(count=2, range="short")
    source["combatant"][0]["upp"] = "111777"
    game = at_their_turn(source).type("attack Ana +12")
    assert game["Ana"].down
    assert [event.fact.target for event in game.session.events if event.kind == "attack"] == [
        game["Ana"].id,
        game["Bo"].id,
    ]


def test_one_who_cannot_do_the_same_follows_their_tactic():
    game = at_their_turn(scenario()).type("set Thug 2 loaded 0", "attack Ana")
    assert "Thug 2 cannot do the same" in game.log
    assert [game[f"Thug {n}"].weapons[0].magazine.loaded for n in (1, 3)] == [5, 5]


def test_a_member_can_act_alone_for_a_round():
    game = at_their_turn(scenario()).type("alone Thug 1", "other: ducks")
    assert (game.acting, len(game.prompts[0].followers)) == ("Thug 2", 1)
    assert len(deeds(game, "ducks")) == 1
    with pytest.raises(Illegal):
        game.type("alone Ana")


def test_a_squad_that_holds_is_asked_again_once():
    game = at_their_turn(scenario()).type("hold")
    while not game.acting.startswith("Thug"):
        game.type("done")
    assert (game.fight.round, len(game.prompts[0].followers), len(deeds(game, "holds"))) == (1, 2, 3)


def test_the_rest_go_on_when_the_first_falls_and_a_newcomer_joins_them():
    game = at_their_turn(scenario()).type("set Thug 1 condition dead", "add Thug", "auto round")
    while not game.acting.startswith("Thug"):
        game.type("done")
    assert len({game[f"Thug {n}"].leader for n in (2, 3, 4)} - {""}) == 1


@each_game
def test_a_hidden_member_changes_nothing_for_the_players(rules):
    def seen(*lurkers):
        source = scenario(rules, 2)
        thugs = source["combatant"][-1]
        source["combatant"][2:2] = [thugs | {"name": name, "count": 1, "hidden": True} for name in lurkers]
        source["combatant"][-1:] = [thugs | {"name": f"Thug {n}", "count": 1} for n in (1, 2)]
        game = Game(source)
        while game.fight.round < 3:
            game.type("done")
        return log(game.session, game["Ana"].id), view(game.session.seen_by(game["Ana"].id), game["Ana"].id).rows

    assert seen("Thug 7", "Thug 8") == seen()


def test_on_a_map_they_gather_round_the_square_that_is_named():
    source = scenario(thug={"at": [10, 4]}, map="deck")
    for entry, square in zip(source["combatant"], ([16, 4], [17, 4]), strict=False):
        entry["at"] = square
    game = at_their_turn(source)
    members = [game.acting, *map(game.fight.name, game.prompts[0].followers)]
    game.type("walk 13,4; done")
    squares = {game[name].place for name in members}
    assert len(squares) == len(members) > 1
    assert all(max(abs(x - 13), abs(y - 4)) <= 1 for x, y in squares)


def test_a_zapped_member_falls_behind_for_as_long_as_it_lasts():
    game = Game(scenario("sr6"))
    usual = game["Thug 1"].initiative
    game.type("effect Thug 1 zapped 2")
    for expected in ([usual - 2, usual, usual], [usual] * 3):
        this_round = game.fight.round
        while game.fight.round == this_round:
            game.type("done")
        assert [game[f"Thug {n}"].initiative for n in (1, 2, 3)] == expected


def test_a_correction_that_fells_the_first_of_a_squad_has_the_next_asked():
    game = at_their_turn(scenario(thug={"upp": "777777"}))
    game.type("dice referee typed", "damage Thug 1 4D direct", "1 1 1 1", "other: shouts")
    assert len(deeds(game, "shouts")) == 3
    game.type("fix 6 6 6 6")
    assert (game.acting, game.prompts[0].kind, deeds(game, "shouts")) == ("Thug 2", "action", [])


def test_a_correction_keeps_what_the_squad_was_told():
    game = at_their_turn(scenario(thug={"dice": "program"})).type("attack Bo")
    first = next(line for line in log(game.session) if line.number and "/attack/" in line.ticket)
    game.type(f"fix #{first.number} 1 1")
    assert [event.fact.target for event in game.session.events if event.kind == "attack"] == [game["Bo"].id] * 3


@each_game
def test_a_squad_is_simulated_as_it_is_played(rules):
    fight = fight_of(scenario(rules, 6, rounds=2))
    assert affray.simulate(fight, 5, seed=1, jobs=1)
    assert throws(Game(scenario(rules, 6, rounds=1)).type("auto fight"))["initiative"] in (0, 3)


def test_a_pc_is_in_no_squad():
    with pytest.raises(Illegal, match="a PC takes their own turn"):
        fight_of(scenario(thug={"role": "pc"}))

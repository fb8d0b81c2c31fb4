"""Fighting on a map, under every rule set."""

from random import Random

import pytest
from mapped import person
from table_talk import Game, affray, fight_of

from affray.ai.tables import QuietTable
from affray.engine.actions import Action, plan
from affray.errors import Illegal, Mistake
from affray.rules import RULE_SETS
from affray.session.views.drafts import actions
from affray.session.views.map_turn import scope, trace
from affray.session.views.map_view import map_view, reachable, targets
from affray.session.views.view import log, view

ROOMS = """
#############
#.....#.....#
#.....+.....#
#..o..#.....#
#.....#.....#
#############
"""
WALKS = {"cepheus": 6, "megatraveller": 15, "t5": 83, "sr6": 10}
every_game = pytest.mark.parametrize("rules", RULE_SETS)


def game_of(rules, drawing, surprise=True, options=None, **places):
    """Stopped at Ana's first action. A name's first letter is its side."""
    people = [person(rules, name, at) for name, at in places.items()]
    scenario = {"rules": rules, "map": drawing, "combatant": people, "options": options or {}}
    game = Game(scenario | ({"surprise": "A"} if surprise else {})).type("dice all program", "orders all never")
    return turn_of(game, "Ana")


def turn_of(game, name):
    while not (game.prompts[0].kind == "action" and game.acting == name):
        game.type("done" if game.prompts[0].kind == "action" else "")
    return game


def attack_on(game, name):
    action = Action(game.fight.rules.usual_attack, (game[name].id,))
    return plan(game.fight, game["Ana"], action).stages


@every_game
def test_a_door_blocks_until_it_is_opened(rules):
    game = game_of(rules, ROOMS, Ana=(5, 2), Bo=(10, 2))
    with pytest.raises(Illegal, match="no line of sight"):
        game.type("attack Bo")
    with pytest.raises(Illegal, match="closed door bars"):
        game.type("walk 8,2")
    game.type("open")
    assert targets(game.fight, game["Ana"].id)[game["Bo"].id].clear
    assert game.type("walk 8,1")["Ana"].place == (8, 1)
    assert not game.type("undo 2").reopened().fight.ground.opened


@every_game
def test_the_allowance_is_the_games_own(rules):
    game = game_of(rules, "120x3", Ana=(0, 0), Bo=(119, 2))
    walk = reachable(game.fight, game["Ana"].id)[0]
    furthest = int(WALKS.get(rules, 12) / 1.5)
    assert max(walk.costs)[0] == furthest
    with pytest.raises(Illegal, match=f"this move covers {WALKS.get(rules, 12)} m"):
        game.type(f"walk {furthest + 1},0")
    assert game.type(f"walk {furthest},0")["Ana"].place == (furthest, 0)


@every_game
def test_a_crate_is_the_games_plain_cover(rules):
    behind = game_of(rules, ROOMS, Ana=(5, 3), Bo=(2, 3))
    bare = game_of(rules, ROOMS.replace("o", "."), Ana=(5, 3), Bo=(2, 3))
    exposed = attack_on(bare, "Bo")
    assert attack_on(behind, "Bo") == attack_on(bare.type("set Bo cover true"), "Bo") != exposed
    assert attack_on(behind.type("map cover Ana Bo no"), "Bo") == exposed


@every_game
@pytest.mark.parametrize("armed", [True, False])
def test_tactics_find_each_other_through_doors(rules, armed):
    random = Random(rules)
    floor = [(1, 4), (8, 1), (16, 2), (26, 5), (16, 8), (14, 11), (9, 8), (22, 5)]
    for seed in range(6):
        spots = zip(("Ana", "Al", "Bo", "Bea"), random.sample(floor, 4), strict=True)
        people = [person(rules, name, at, armed) for name, at in spots]
        fight = fight_of({"rules": rules, "map": "deck", "combatant": people, "rounds": 400})
        fight.play_out(QuietTable(seed))
        assert "limit" not in fight.outcome.reason


@pytest.mark.parametrize("typed", ["walk 4,1", "walk to 4, 1", "walk (4,1)", "w [4, 1]", "walk 4 1", "walk 1,2 4,1"])
def test_ways_to_write_a_square(typed):
    assert game_of("ct-updated", ROOMS, Ana=(1, 1), Bo=(10, 2)).type(typed)["Ana"].place == (4, 1)


def test_friends_can_be_passed_and_enemies_cannot():
    game = game_of("ct-updated", ".......\n#######", Ana=(0, 0), Al=(1, 0), Bo=(4, 0))
    assert set(reachable(game.fight, game["Ana"].id)[0].costs) == {(0, 0), (2, 0), (3, 0)}
    for line, said in (("walk 1,0", "Someone is at"), ("walk 5,0", "An enemy bars"), ("walk 0,1", "in a wall")):
        with pytest.raises(Illegal, match=said):
            game.type(line)
    assert (5, 0) in reachable(game.type("hide Bo").fight, game["Ana"].id)[0].costs
    assert game.type("walk 5,0")["Ana"].place == (3, 0)


def test_touching_squares_are_close_and_neighbors():
    game = game_of("ct-updated", "9x9", Ana=(0, 0), Bo=(1, 1), Bea=(2, 2), Ben=(2, 1), Bix=(4, 0))
    lines = targets(game.fight, game["Ana"].id)
    assert [lines[game[name].id].band for name in ("Bo", "Bea", "Bix")] == ["close", "short", "medium"]
    assert [c.name for c in game.fight.neighbors(game["Bo"], game["Ana"])] == ["Ben", "Bea"]
    game.type("map draw wall 2,0 2,9")
    assert game.fight.neighbors(game["Bo"], game["Ana"]) == []


@pytest.mark.parametrize("rules", ["ct-updated", "megatraveller"])
def test_rapid_fire_fits_45_degrees(rules):
    game = game_of(rules, "12x12", Ana=(0, 3), Bo=(6, 3), Bea=(5, 8), Ben=(6, 2))
    with pytest.raises(Illegal, match="not within 45 degrees"):
        game.type("rapid Bea Ben")
    assert game.offer("rapid").attacks
    assert "rapid fires" in game.type("rapid Bo Bea").log
    assert game.fight.ground.in_arc(game["Ana"], (game["Bo"], game["Ben"]), 10)


def test_walking_fire_measures_the_gap():
    game = game_of("sr6", "20x9", options={"walking-fire": "on"}, Ana=(0, 0), Bo=(9, 0), Bea=(9, 8))
    with pytest.raises(Illegal, match="12 m apart"):
        game.type("wide Bo Bea")


def ambush(order, **more):
    game = game_of("ct-updated", ROOMS, surprise=False, Ana=(1, 2), Bo=(7, 2), **more)
    return turn_of(game.type("orders all reactions always", order), "Bo")


def test_a_watched_hatch_forces_a_draw():
    game = ambush("watch 6,2: the hatch").type("dice all typed", "open")
    assert "the draw against Bo" in game.asking
    assert "Ana wins the draw" in game.type("6 6 1").log


def test_suppression_catches_a_runner_who_then_goes_on():
    game = ambush("suppress 4,2").type("map open 6,2", "dice Ana typed", "run 2,2 1,1")
    assert game["Bo"].place == (4, 2)
    assert "Bo runs into the fire of Ana at 4,2" in game.log
    while game["Bo"].place == (4, 2):
        game.type("1 2 " * (sum(prompt.dice for prompt in game.prompts) // 2))
    assert game["Bo"].place == (1, 1)


@pytest.mark.parametrize(("ruling", "end"), [("set Bo condition out", (4, 2)), ("set Bo at 9,4", (9, 4))])
def test_a_move_ends_where_the_mover_falls_or_is_put(ruling, end):
    game = ambush("suppress 4,2", Bea=(11, 4)).type("map open 6,2", "dice Ana typed", "run 2,2 1,1", ruling, ".")
    assert game["Bo"].place == end


def test_a_friend_does_not_set_off_a_watch():
    game = game_of("ct-updated", ROOMS, Ana=(1, 2), Al=(1, 1), Bo=(10, 2))
    turn_of(game.type("orders all reactions always", "watch 4,2"), "Al").type("walk 4,2")
    assert "draw" not in game.log


def test_t5_suppresses_an_arc():
    game = game_of("t5", "12x12", surprise=False, Ana=(0, 5), Bo=(10, 9), Bea=(10, 10))
    game.type("suppress 10,5")
    (arc,) = map_view(game.fight).watched
    # 22.5 degrees either side is 4.14 squares at 10.
    assert sorted(y for x, y in arc.squares if x == 10) == list(range(1, 10))


def test_the_referee_draws_erases_and_overrules():
    game = game_of("ct-updated", ROOMS, Ana=(5, 4), Bo=(8, 4))

    def clear(*lines):
        return targets(game.type(*lines).fight, game["Bo"].id)[game["Ana"].id].clear

    assert clear("map sight Ana Bo yes")
    assert not clear("set Bo at 9,4")
    assert clear("map erase 6,4")
    assert not clear("map draw door 7,4 7,5")
    assert clear("map open 7,4")
    assert not clear("map sight Bo Ana no")
    assert clear("map sight Bo Ana map")
    assert not clear("map draw wall 8,1 8,5")
    assert clear("map erase 7,4 8,4")
    bad = (
        "draw block 5,4",
        "draw wall 1,1",
        "draw wall 0,0 99,0",
        "open 1,1",
        "erase 2,1",
        "sight Ana",
        "align 5",
        "x",
    )
    for line in bad:
        with pytest.raises(Mistake):
            game.type(f"map {line}")


def test_players_see_what_is_revealed():
    people = [person("ct-updated", "Ana", (1, 1)), person("ct-updated", "Bo", (10, 2), role="npc")]
    game = Game({"rules": "ct-updated", "map": ROOMS, "combatant": people})

    def seen(*lines):
        found = map_view(game.type(*lines).fight, game["Ana"].id)
        assert {row.name for row in view(game.session, game["Ana"].id).rows} == {token.name for token in found.tokens}
        return [token.name for token in found.tokens], max(int(piece.line[0]) for piece in found.pieces)

    assert seen() == (["Ana"], 6)
    assert seen("map reveal 8,1") == (["Ana", "Bo"], 12)
    assert seen("map hide 7,0 12,5") == (["Ana"], 6)
    assert seen("map autoreveal off", "set Ana at 2,2", "map open 6,2") == (["Ana", "Bo"], 6)


def test_the_log_keeps_an_unseen_move_from_the_players():
    people = [person("ct-updated", "Ana", (1, 1)), person("ct-updated", "Bo", (10, 2), role="npc")]
    game = turn_of(Game({"rules": "ct-updated", "map": ROOMS, "combatant": people}), "Bo").type("walk 8,4")
    assert "Bo walks from 10,2 to 8,4" in game.log
    assert "Bo" not in " ".join(map(str, log(game.session, game["Ana"].id)))


def test_a_watch_takes_in_a_whole_doorway():
    """This door lies across a corner, so there are two diagonal ways through."""
    game = game_of("ct-updated", "9x4", Ana=(0, 1), Bo=(8, 1))
    game.type("map draw wall 5,0 5,1.5", "map draw wall 5,2.5 5,4", "map draw door 5,1.5 5,2.5")
    grid = game.fight.ground
    assert grid.region_of(grid.spot_on(game["Ana"], [(4, 1)])).squares == {(4, 1), (4, 2), (5, 1), (5, 2)}


def test_newcomers_get_squares_of_their_own():
    game = game_of("ct-updated", ROOMS, Ana=(1, 1), Bo=(10, 2)).type("add 3 Bo", "set B at 1,1")
    assert len({c.place for c in game.fight.roster()}) == 5
    assert game["Ana"].place == (1, 1)


def test_the_terminal_draws_the_map(tmp_path):
    shown = affray("play", "boarding", "--data", tmp_path, typing=["map", "map 3,3", "quit"]).stdout
    assert "Re Reyes 12,4" in shown
    assert any(line.startswith("  4 ##") and " Re " in line for line in shown.splitlines())


@every_game
def test_a_pcs_prompt_names_nobody_unseen(rules):
    people = [person(rules, "Ana", (1, 2)), person(rules, "Sable", (10, 2), role="npc")]
    game = turn_of(Game({"rules": rules, "map": ROOMS, "combatant": people}).type("dice all program"), "Ana")
    ana, sable, menu = game["Ana"].id, game["Sable"].id, game.session.questions[0].asked
    shown = repr((view(game.session, ana), actions(menu)))
    assert "Sable" not in shown
    assert sable not in shown
    with pytest.raises(Mistake) as refusal:
        game.type(game.fight.rules.usual_attack)
    assert "Sable" not in str(refusal.value)
    assert game.type("auto turn")["Ana"].place != (1, 2)


def test_a_pcs_prompt_names_whoever_is_revealed():
    people = [person("ct-updated", "Ana", (1, 2)), person("ct-updated", "Sable", (10, 2), role="npc")]
    game = Game({"rules": "ct-updated", "map": ROOMS, "combatant": people}).type("dice all program", "map reveal 10,2")
    assert "no line of sight to Sable" in repr(view(turn_of(game, "Ana").session, game["Ana"].id))


def test_t5_offers_no_suppression_of_the_unseen():
    people = [person("t5", "Al", (1, 2)), person("t5", "Sable", (10, 2), role="npc")]
    game = Game({"rules": "t5", "map": ROOMS, "combatant": people})
    assert "Does Al suppress" in game.asking
    assert list(game.session.questions[0].asked.options()) == [None]


def test_a_players_move_shows_only_revealed_squares():
    game = game_of("ct-updated", ROOMS, Ana=(5, 2), Bo=(11, 4)).type("map open 6,2", "map hide 7,0 12,5")
    menu, ana = game.session.questions[0].asked, game["Ana"].id
    assert (8, 2, 4.5) in scope(menu).squares
    assert max(x for x, _, _ in scope(menu, ana).squares) == 6
    assert trace(menu, "walk 8,2").route == ((5, 2), (6, 2), (7, 2), (8, 2))
    assert trace(menu, "walk 8,2", ana).route == ((5, 2), (6, 2))


@pytest.mark.parametrize("wall", ["wall 5,0 5,4", "wall 5,4 5,0", "wall 5,0 5,1.5 5,4"])
def test_a_door_drawn_in_a_wall_can_be_walked_through(wall):
    game = game_of("ct-updated", "9x4", Ana=(0, 1), Bo=(8, 1))
    ana, bo = game["Ana"], game["Bo"]
    game.type(f"map draw {wall}", "map draw door 5,1 5,2")
    assert not game.fight.ground.sees(ana, bo)
    game.type("map open 5,1")
    assert game.fight.ground.sees(ana, bo)
    assert [y for y in range(4) if (5, y) in [step[0] for step in game.fight.ground.wall_index.steps((4, y))]] == [1]

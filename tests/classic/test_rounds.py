"""Initiative, morale, surprise, moving, watching and healing, played live with typed dice."""

import pytest
from duels import duel, in_order, started
from table_talk import Game

from affray.errors import Illegal

CY = {"name": "Cy"}
MISS, CHEST = "1 1", "4 3"


@pytest.mark.parametrize(
    ("sheet", "die", "morale"),
    [
        ({}, 4, 4),
        ({"skills": "Tactics-2"}, 4, 6),
        ({"terms": 3}, 4, 4),
        ({"terms": 3, "military": True, "skills": "Tactics-1", "upp": "777C77"}, 4, 9),
        ({"terms": 3, "military": True, "upp": "777577"}, 4, 5),
        ({"terms": 12, "military": True, "upp": "777J77"}, 6, 15),
        ({"upp": "777077"}, 4, 1),
    ],
)
def test_morale(sheet, die, morale):
    assert Game(duel(ana={"dice": "typed", **sheet})).type(str(die))["Ana"].morale == morale


@pytest.mark.parametrize(
    ("current", "pips", "initiative"),
    [("777", 7, 7), ("777", 8, 18), ("677", 6, 7), ("677", 7, 18), ("667", 5, 7), ("666", 3, 7), ("666", 4, 18)],
)
def test_initiative(current, pips, initiative):
    game = Game(duel(ana={"dice": "typed", "morale": 7, "current": current})).type(f"={pips}")
    assert game["Ana"].initiative == initiative


def test_ties_go_to_dex_and_then_to_a_die():
    assert Game(in_order(duel(bo={"upp": "787777"}))).type("=5 =5").acting == "Bo"
    assert {Game(in_order(duel()), seed).type("=5 =5").acting for seed in range(12)} == {"Ana", "Bo"}


def test_holding_adds_twenty_once_a_round():
    game = started(more=[CY]).type("hold")
    assert (game["Ana"].initiative, game.acting) == (32, "Bo")
    assert game.type("done", "done").acting == "Ana"
    assert "held once" in game.offer("hold").refusal


def test_a_walker_may_attack_but_not_aim():
    game = started(range=16).type("walk Bo")
    assert (game.acting, game["Ana"].place, game["Ana"].speed) == ("Ana", 12, 1)
    assert "no move" in game.offer("aimed").refusal
    assert "moved" in game.offer("walk").refusal
    assert "2D+2 for 8+" in game.type("fire").asking


def test_a_shot_and_then_a_walk():
    game = started().type("snapshot Bo walking", MISS)
    assert "used this turn" in game.offer("snapshot").refusal
    assert game.type("walk away 5m").acting == "Bo"
    assert game["Ana"].place == -5


@pytest.mark.parametrize(
    ("line", "place", "motion", "prone"),
    [
        ("run Bo", 24, (2, False), False),
        ("crawl Bo", 3, (0, False), True),
        ("run Bo 5m evading", 5, (2, True), False),
        ("evade", 0, (0, True), False),
    ],
)
def test_running_crawling_and_evading_take_the_turn(line, place, motion, prone):
    game = started(range=100).type(line)
    assert (game.acting, game["Ana"].place, game["Ana"].motion, game["Ana"].prone) == ("Bo", place, motion, prone)


def test_speed_and_evasion_hold_until_the_next_turn():
    game = started().type("run evading", "done", "=9 =2")
    assert game["Ana"].motion == (2, True)
    assert game.type("done", "done")["Ana"].motion == (0, False)


def test_reloading_takes_its_rounds_evades_and_uses_the_spares():
    game = started(ana={"weapons": {"name": "Revolver", "loaded": 1, "spare": 3}}).type("reload")
    assert (str(game["Ana"].weapons[0]), game["Ana"].evading) == ("Revolver 1/6 +3", True)
    game.type("done", "=2 =3", "reload")
    assert str(game["Ana"].weapons[0]) == "Revolver 4/6 +0"
    assert "no spare" in game.type("done", "=2 =3").offer("reload").refusal


def test_reloading_can_change_the_ammunition():
    assert str(started(ana={"weapons": "ACR"}).type("reload he")["Ana"].weapons[0]) == "ACR HE 20/20"


def test_a_watcher_who_ties_the_draw_fires_first_without_aiming():
    game = started().type("watch Bo", "run Ana")
    assert [prompt.dice for prompt in game.prompts] == [2, 1]
    assert "2D+0 for 8+" in game.type("=4 4").asking  # short range +2, running -2
    assert game["Bo"].place == 4
    game.type(MISS)
    assert (game["Bo"].place, game["Ana"].watch) == (1, None)


def test_a_watcher_who_loses_the_draw_fires_after_the_other_has_acted():
    game = started(bo={"weapons": "Revolver"}).type("watch Bo", "fire Ana", "=3 4")
    assert game.asking.startswith("Bo throws 2D for the attack on Ana")
    assert game.type(MISS).asking.startswith("Ana throws 2D for the attack on Bo")


def test_someone_dropped_by_a_watcher_never_attacks():
    game = started(bo={"weapons": "Revolver"}, more=[CY]).type("watch Bo", "fire Ana", "=9 1", "6 6", CHEST, "=15", "1")
    assert (game.acting, game["Bo"].weapons[0].magazine.loaded) == ("Cy", 6)


def test_a_stun_from_a_watcher_costs_that_attack_and_no_more():
    game = started(bo={"weapons": "Revolver"}).type("watch Bo", "fire Ana", "=9 1", "6 6", CHEST, "=6", "1", "=2")
    assert "Bo never makes the attack" in game.log
    assert game.type("=9 =2").prompts[0].text == "Bo acts"


def test_a_watch_covers_a_group_and_lasts_until_the_next_turn():
    game = started(bo={"group": "a"}, more=[CY | {"group": "b"}]).type("watch Bo", "done", "run", "=9 =2 =3", "run")
    assert "the draw" in game.asking
    game.type("undo", "done", "done", "done", "=9 =2 =3", "run")
    assert game.acting == "Cy"


def test_the_referee_triggers_a_named_spot_by_hand():
    game = started(more=[CY]).type("watch : the hatch", "run")
    assert game.acting == "Cy"
    assert "the attack on Bo" in game.type("trigger Ana Bo", "=9 1").asking


def test_suppression_costs_a_burst_and_one_for_each_who_comes_through():
    game = started(ana={"weapons": "SMG"}, more=[CY]).type("suppress Bo")
    assert game["Ana"].weapons[0].magazine.loaded == 26
    game.type("walk", f"{MISS} {MISS}", "swing Ana", MISS, "run", f"{MISS} {MISS}")
    assert game["Ana"].weapons[0].magazine.loaded == 18
    assert "draw" not in game.log


@pytest.mark.parametrize(("order", "next_up"), [("ask", "Attack?"), ("always", "the draw"), ("never", "initiative")])
def test_standing_orders_for_reactions(order, next_up):
    assert next_up in started(ana={"orders": {"reactions": order}}).type("watch Bo", "run").asking


def test_two_stuns_before_a_turn_cost_one_action():
    game = started().type("panic Bo", f"6 6 6 6 {MISS}", f"{CHEST} {CHEST}", "=6 =6", "1", "=2", "3", "=2")
    assert game.log.count("loses this action") == 1
    assert game.type("=9 =2").prompts[0].text == "Bo acts"


def wounded(current, rules="ct-updated", **bo):
    return started(rules, bo={"current": current, **bo}, more=[CY])


def pass_rounds(game, count):
    target = game.fight.round + count
    while game.fight.round < target:
        game.type("done" if game.prompts[0].kind == "action" else "")
    return game


def test_minor_wounds_heal_a_point_a_round_where_the_character_chooses():
    game = pass_rounds(wounded("557", orders={"healing": "ask"}), 1)
    with pytest.raises(Illegal, match="not wounded"):
        game.type("end")
    assert game.type("dex").state("Bo") == "567 hurt"
    assert pass_rounds(game, 4).state("Bo") == "777 unhurt"


@pytest.mark.parametrize(
    ("rules", "current", "orders"),
    [("ct-simple", "557", "always"), ("ct-updated", "007", "always"), ("ct-updated", "557", "never")],
)
def test_who_does_not_heal(rules, current, orders):
    assert str(pass_rounds(wounded(current, rules, orders=orders), 5)["Bo"].body) == current


def test_after_a_failed_check_a_point_a_minute_and_out_for_the_full_time():
    game = wounded("375")
    game.type("dice referee typed", "damage Bo 1D lethal", "6", "1", "=12", "1 1 1")
    assert game.state("Bo") == "075 out"
    assert pass_rounds(game, 3).state("Bo") == "075 out"
    assert pass_rounds(game, 1).state("Bo") == "175 out"
    assert pass_rounds(game, 7).state("Bo") == "275 out"
    assert pass_rounds(game, 1).state("Bo") == "375 hurt"
    assert pass_rounds(game, 3).state("Bo") == "375 hurt"


def test_the_book_wakes_in_ten_minutes_halfway_healed():
    game = pass_rounds(wounded("047", "ct-book"), 39)
    assert game.state("Bo") == "047 out"
    assert pass_rounds(game, 1).state("Bo") == "357 hurt"


@pytest.mark.parametrize(
    ("rules", "current", "rests", "state"),
    [
        ("ct-book", "247", ["1 min", "1 hour"], "457 hurt"),
        ("ct-book", "247", ["30 minutes medical-1"], "777 unhurt"),
        ("ct-book", "247", ["2 days", "1 day"], "777 unhurt"),
        ("ct-book", "007", ["2 hours"], "007 serious"),
        ("ct-book", "007", ["3 hours", "40 days medical-2"], "117 serious"),
        ("ct-book", "007", ["30 days medical-3"], "777 unhurt"),
        ("ct-book", "007", ["12 hours with medical 3"] * 60, "777 unhurt"),
        ("ct-book", "247", ["2 days and 22.5 hours", "1 h 30 min"], "777 unhurt"),
        ("ct-book", "247", ["2 days, 22.5 hours", "1 h 29 min"], "457 hurt"),
        ("ct-updated", "247", ["1 minute"], "557 hurt"),
        ("ct-updated", "007", ["9 days"], "117 serious"),
        ("ct-updated", "007", ["2 hours"], "007 serious"),
        ("ct-updated", "007", ["11 days medic"], "767 serious"),
        ("ct-updated", "007", ["3 hours", "11 days medic"], "767 serious"),
        ("ct-updated", "007", ["12 days medic"], "777 unhurt"),
    ],
)
def test_recovery_after_the_fight(rules, current, rests, state):
    assert wounded(current, rules).type("finish", *(f"rest Bo {time}" for time in rests)).state("Bo") == state


def test_book_attacks_are_simultaneous_in_order_of_dex():
    game = started("ct-book", ana={"upp": "787777"}, bo={"weapons": "Revolver"})
    game.type("fire Bo", "6 6", "6 6 6", "1", "1")
    assert (game.state("Bo"), game.acting) == ("003 serious", "Bo")
    game.type("fire Ana", "6 6", "6 6 6", "1", "1", "yes")
    assert game.fight.outcome.winner is None


SQUAD = [{"name": "Cy"}, {"name": "Di"}, {"name": "Ed"}]


@pytest.mark.parametrize(
    ("bo", "others", "dm"),
    [
        ({}, {}, "+0"),
        ({}, {"military": True}, "+1"),
        ({}, {"skills": "Leader-1"}, "+1"),
        ({}, {"skills": "Leader-1 Tactics-1"}, "+2"),
        ({"skills": "Leader-1"}, {}, "-2"),
    ],
)
def test_party_morale_modifiers(bo, others, dm):
    scenario = duel(bo={"current": "077", **bo}, more=[c | others for c in SQUAD], rules="ct-book")
    assert Game(scenario, referee_types=True).asking.endswith(f"the morale of Blue: 2D{dm} for 7+")


def test_over_half_down_and_who_need_not_test():
    down = {"current": "077"}
    assert "2D-2" in Game(duel("ct-book", bo=down, more=[CY | down, SQUAD[1]]), referee_types=True).asking
    assert "morale" not in Game(duel("ct-book", bo=down, more=[*SQUAD, {"name": "Flo"}]), referee_types=True).asking
    assert "morale" not in Game(duel("ct-book", bo=down, more=[CY | {"role": "pc"}]), referee_types=True).asking


def test_the_routed_run_on_their_turn_and_have_fled_at_its_end():
    game = Game(duel("ct-book", ana={"upp": "787777"}, bo={"current": "077"}, more=[CY]), referee_types=True).type("=6")
    assert (game["Cy"].routed, game["Cy"].left) == (True, "")
    game.type("done")
    assert (game["Cy"].place, game["Cy"].left) == (28, "fled")
    assert "victory for Red" in game.asking


@pytest.mark.parametrize(("dice", "side"), [("3 1", "Red"), ("2 1", ""), ("1 5", "Blue")])
def test_surprise_needs_a_lead_of_three(dice, side):
    scenario = duel("ct-book", ana={"skills": "Tactics-1"}, options={"surprise": True})
    assert Game(scenario, referee_types=True).type(dice).fight.surprise == side


def test_free_rounds_last_until_a_shot_is_heard():
    game = started(surprise="Red").type("walk", "done", "=5")
    assert (game.fight.round, game.acting) == (2, "Ana")
    game.type("fire Bo", MISS)
    assert (game.fight.round, [prompt.name for prompt in game.prompts]) == (3, ["Ana", "Bo"])


def test_a_silenced_shot_keeps_surprise_unless_the_victim_stays_conscious():
    game = started(surprise="Red", ana={"weapons": {"name": "Revolver", "with": "silencer"}}, more=[CY])
    assert game.type("fire Bo", "6 6", CHEST, "=18", "1").fight.surprise == "Red"
    assert game.type("=5", "fire Cy", MISS).fight.surprise == ""

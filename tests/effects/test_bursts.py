"""Where an area attack lands and whom it catches, and what a cloud does to the attacks that cross it."""

import pytest
from duels import duel
from table_talk import Game, fight_of

from affray.engine.actions import Action
from affray.engine.areas.bursts import aimed, caught, known_to_be_caught, scattered
from affray.engine.effects.attack_rules import attack_rules
from affray.errors import Illegal

ROOMS = """
###########
#......#..#
#......#..#
#......#..#
###########
"""
SMOKE = {"name": "smoke", "rule": [{"on": "against", "dm": "-4 if inside else -2"}]}


def on_the_map(**more):
    others = [{"name": "Cy", "at": [5, 3]}, {"name": "Di", "at": [8, 2]}, {"name": "Ed", "at": [6, 1], "hidden": True}]
    setting = duel(ana={"at": [1, 2]}, bo={"at": [5, 2]}, more=others, map=ROOMS, **more)
    del setting["range"]
    return setting


def at_bo(fight, **more):
    ana, bo, *_ = fight.roster()
    return ana, aimed(fight, ana, Action("throw", (bo.id,), **more))


def named(people):
    return {c.name: metres for c, metres in people}


def test_walls_shield_and_the_hidden_are_caught_but_not_foreseen():
    fight = fight_of(on_the_map())
    ana, burst = at_bo(fight)
    assert named(caught(fight, burst, 5)) == {"Bo": 0, "Cy": 1.5, "Ed": 1.5}
    assert named(known_to_be_caught(fight, ana, burst, 6)) == {"Bo": 0, "Cy": 1.5, "Ana": 6}


@pytest.mark.parametrize(("metres", "degrees", "square"), [(9, 0, (6, 2)), (3, 180, (3, 2)), (1.5, 90, (5, 3))])
def test_a_scatter_goes_clockwise_from_the_line_of_flight_and_stops_at_walls(metres, degrees, square):
    fight = fight_of(on_the_map())
    assert scattered(fight, *at_bo(fight), metres, degrees).place == square


def test_a_square_must_be_in_sight():
    fight = fight_of(on_the_map())
    with pytest.raises(Illegal, match="no line of sight"):
        aimed(fight, fight.roster()[0], Action("throw", squares=((8, 1),)))


def test_with_no_map_only_neighbors_are_close():
    others = [{"name": "Cy", "group": "a"}, {"name": "Di"}, {"name": "Ed", "at": 32}]
    fight = fight_of(duel(range=25, bo={"group": "a"}, more=others))
    ana, burst = at_bo(fight)
    assert named(caught(fight, burst, 10)) == {"Bo": 0, "Cy": 1.5, "Di": 6, "Ed": 7}
    long = named(caught(fight, scattered(fight, ana, burst, 5, 0), 5))
    assert long == {"Ed": 2, "Bo": 5}


@pytest.mark.parametrize(("where", "dms"), [("5,2 1m", [-4]), ("3,2 1m", [-2]), ("3,1 1m", []), ("8,2 6m", [])])
def test_a_cloud_counts_against_attacks_into_it_and_through_it(where, dms):
    game = Game(on_the_map(effect=[SMOKE])).type(f"effect area {where} smoke")
    assert [dm.value for dm in attack_rules(game.fight, game["Ana"], game["Bo"]).attack_dms] == dms

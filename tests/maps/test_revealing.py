"""What a conscious PC sees is revealed, and stays so."""

from io import BytesIO
from random import Random

import pytest
from mapped import person
from PIL import Image
from table_talk import Game

from affray.errors import Mistake
from affray.formats.maps import Upload
from affray.ground.field_of_view import newly_seen
from affray.ground.grid import Grid
from affray.ground.layout import BLOCK, DOOR, WALL, WINDOW, Floor, Layout, Piece, Region
from affray.ground.step_table import GLASS
from affray.rules import RULE_SETS
from affray.session.commands import players
from affray.session.views.map_view import map_view, reachable
from affray.session.views.transcript import ONLOOKER

# A corridor beyond the door, with an alcove at 6,1 that only someone level with it can see into.
DECK = """
############
######.#####
#..###.#####
#.A+......B#
#..#########
#########.C#
############
"""
CORRIDOR, ALCOVE, CELL = {(x, 3) for x in range(4, 11)}, (6, 1), (9, 5)


def deck(rules="ct-updated", lines=(), **table):
    """Ana's turn, beside the closed door."""
    people = [person(rules, "Ana", (2, 3)), person(rules, "Bo", (10, 3), role="npc")]
    game = Game({"rules": rules, "map": {"drawing": DECK, **table}, "combatant": people})
    game.type("dice all program", "orders all reactions never", *lines)
    while game.asking != "Ana acts":
        game.type("done" if game.prompts[0].kind == "action" else "")
    return game


def shown(game):
    return Region(map_view(game.fight, ONLOOKER).revealed).squares


@pytest.mark.parametrize("rules", RULE_SETS)
def test_opening_a_door_reveals_the_floor_beyond_and_its_walls(rules):
    game = deck(rules)
    before = shown(game)
    assert before == {(x, y) for x in range(4) for y in range(1, 6)}
    players.answer(game.session, game["Ana"].id, {game.session.questions[0].id: "open"})
    assert shown(game) == before | {(x, y) for x in range(4, 12) for y in (2, 3, 4)} - {(6, 2)}
    assert shown(game.type("undo")) == before
    assert shown(game.type("redo", "map close 3,3").reopened()) > CORRIDOR


def test_a_player_can_go_to_what_has_been_seen():
    game = deck(lines=["map open 3,3"])
    assert (7, 3) in reachable(game.fight, game["Ana"].id, game["Ana"].id)[0].costs


@pytest.mark.parametrize("rules", RULE_SETS)
def test_what_is_seen_in_passing_is_revealed(rules):
    game = deck(rules, ["map open 3,3"])
    assert ALCOVE not in shown(game)
    game.type(f"{'move' if rules == 'sr6' else 'run' if rules == 'cepheus' else 'walk'} 8,3")
    assert game["Ana"].place == (8, 3)
    assert ALCOVE in shown(game)
    assert CELL not in shown(game)


def test_a_move_that_is_cut_short_reveals_only_what_it_came_to():
    game = deck(lines=["map open 3,3", "set Bo at 5,3", "hide Bo"]).type("walk 8,3")
    assert game["Ana"].place == (4, 3)
    assert ALCOVE not in shown(game)


def test_npcs_and_the_unconscious_reveal_nothing():
    people = [person("ct-updated", "Ana", (2, 3)), person("ct-updated", "Al", (10, 5))]
    people.append(person("ct-updated", "Bo", (10, 3), role="npc"))
    game = Game({"rules": "ct-updated", "map": DECK, "combatant": people})
    game.type("set Ana condition out", "map open 3,3", "set Bo at 6,2")
    assert not game["Ana"].standing
    assert shown(game).isdisjoint({*CORRIDOR, ALCOVE})


def test_a_window_is_seen_through():
    people = [person("ct-updated", "Ana", (2, 3)), person("ct-updated", "Bo", (10, 3), role="npc")]
    assert shown(Game({"rules": "ct-updated", "map": DECK.replace("+", "="), "combatant": people})) > CORRIDOR


def test_sight_that_is_ruled_out_does_not_give_someone_away():
    game = deck(lines=["map sight Ana Bo no", "map open 3,3"])
    assert CORRIDOR - shown(game) == {(10, 3)}


def test_what_the_referee_hides_stays_hidden_until_a_pc_looks_again():
    game = deck(lines=["map open 3,3"]).type("map hide 8,3 9,3", "note later")
    assert (9, 3) not in shown(game)
    assert (9, 3) in shown(game.type("walk 4,3"))


@pytest.mark.parametrize("off", [{"autoreveal": False}, {"lines": ["map autoreveal off"]}])
def test_it_can_be_turned_off_and_on(off):
    game = deck(**off).type("map open 3,3")
    assert shown(game).isdisjoint(CORRIDOR)
    assert shown(game.type("map autoreveal on")) > CORRIDOR


def picture(**table):
    data = BytesIO()
    Image.new("RGB", (80, 40), "tan").save(data, "PNG")
    people = [person("ct-updated", "Ana", (1, 1)), person("ct-updated", "Bo", (7, 1), role="npc")]
    written = {"file": Upload("cave.png", data.getvalue()), "pixels": 10, **table}
    return Game({"rules": "ct-updated", "map": written, "combatant": people})


def test_a_plain_picture_is_revealed_by_hand_until_the_referee_says_that_its_walls_are_drawn():
    assert not shown(picture(autoreveal=True).type("set Ana at 2,2"))
    with pytest.raises(Mistake, match="has no walls"):
        picture().type("map autoreveal on")
    game = picture().type("map draw wall 4,0 4,4", "set Ana at 2,2")
    assert not shown(game)
    assert shown(game.type("map autoreveal on")) == {(x, y) for x in range(4) for y in range(4)}


@pytest.mark.parametrize("seed", range(25))
def test_the_sweep_sees_what_a_line_of_sight_does(seed):
    random, side = Random(seed), 14

    def piece():
        x, y = random.randrange(side), random.randrange(side)
        if random.random() < 0.2:
            return Piece.filling(BLOCK, (x, y))
        step = random.choice((1, 1, 0.5, 0.37))
        dx, dy = random.choice([(a, b) for a in range(-4, 5) for b in range(-4, 5) if a or b])
        ends = (x + step % 1, y, x + dx * step, y + dy * step)
        return Piece.along(random.choice((WALL, WALL, DOOR, WINDOW)), ends)

    pieces = [piece() for _ in range(random.randint(3, 30))]
    opened = tuple(n for n, each in enumerate(pieces) if each.kind == DOOR and n % 2)
    grid = Grid(Layout(side, side, Floor(tuple(pieces))), opened=opened)
    squares = list(grid.layout.squares())
    for origin in random.sample([square for square in squares if grid.wall_index.standable(square)], 6):
        seen = newly_seen(grid.wall_index, origin, grid.open_doors | {GLASS}, [set(range(side))] * side)
        assert set(seen) == {square for square in squares if grid.clear(origin, square)}
        known = set(random.sample(squares, 60))
        assert Region.of(known).plus(set(seen) - known) == Region.of(known.union(seen))

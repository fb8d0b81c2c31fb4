"""What the players' map holds, and what becomes of a move that is planned on it."""

from io import BytesIO

import pytest
from mapped import person
from PIL import Image
from table_talk import Game

from affray.errors import Mistake
from affray.formats.maps import Upload
from affray.rules import RULE_SETS
from affray.session.commands import players
from affray.session.views.map_view import map_view, targets
from affray.session.views.pictures import picture
from affray.session.views.transcript import ONLOOKER, export
from affray.session.views.view import view

# The players see the room west of 5. Its north wall runs on, and a door at 5,2 leads east.
TWO_ROOMS = ["wall 0,0 12,0", "wall 5,0 5,5", "door 5,2 5,3"]


def rooms(*drawn, rules="ct-updated", bo=(11, 4), lines=()):
    """Ana's turn, beside the door. The map is revealed only by hand."""
    people = [person(rules, "Ana", (4, 2)), person(rules, "Bo", bo, role="npc")]
    table = {"size": "12x5", "draw": [*drawn, *TWO_ROOMS], "autoreveal": False}
    game = Game({"rules": rules, "map": table, "combatant": people})
    return turn_of(game.type("dice all program", "orders all reactions never", *lines), "Ana")


def turn_of(game, name):
    while game.asking != f"{name} acts":
        game.type("done" if game.prompts[0].kind == "action" else "")
    return game


def plays(game, line):
    players.answer(game.session, game["Ana"].id, {game.session.questions[0].id: line})
    return game["Ana"].place


def walls(game):
    return [(piece.number, piece.kind, piece.line) for piece in map_view(game.fight, ONLOOKER).pieces]


def test_walls_end_where_the_revealed_squares_do():
    game = rooms("wall 5,4 9,4", "door 8,0 8,1", "block 5,0", "crate 5,1")
    assert walls(game) == [
        (0, "door", (5, 2, 5, 3)),
        (1, "wall", (0, 0, 5, 0)),
        (2, "wall", (5, 0, 5, 2)),
        (3, "wall", (5, 3, 5, 5)),
    ]


def test_a_wall_off_the_grid_is_seen_from_its_room_and_nothing_behind_it_is():
    people = [person("ct-updated", "Ana", (1, 1)), person("ct-updated", "Bo", (7, 1), role="npc")]
    draw = ["wall 3.2,0 3.2,3", "wall 3.4,0 3.4,3", "wall 3.2,1 8,1"]
    game = Game({"rules": "ct-updated", "map": {"size": "8x3", "draw": draw}, "combatant": people})
    assert walls(game) == [(0, "wall", (3.2, 0, 3.2, 3))]


@pytest.mark.parametrize("drawn", ["crate 7,2", "block 7,2", "wall 7,2 7,3 8,3 8,2 7,2", "crate 9,0"])
def test_a_refusal_tells_nothing_of_an_unseen_square(drawn):
    with pytest.raises(Mistake, match=r"^A closed door bars the way to 7,2\.$"):
        plays(rooms(drawn), "walk 7,2")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_move_into_the_unseen_goes_as_far_as_it_can(rules):
    verb = "move" if rules == "sr6" else "walk"
    opened = {"rules": rules, "bo": (11, 0), "lines": ["map open 4,2"]}
    assert plays(rooms("wall 8,0 8,5", **opened), f"{verb} 7,2") == (7, 2)
    assert plays(rooms("wall 8,0 8,5", "crate 7,2", **opened), f"{verb} 7,2") == (6, 2)
    assert plays(rooms("wall 8,0 8,5", "crate 6,2", **opened), f"{verb} 7,2") == (7, 2)


def test_someone_out_of_sight_is_not_named_by_standing_in_the_way():
    game = rooms(bo=(5, 0), lines=["map open 4,2"])
    assert plays(game, "walk 5,0") == (5, 1)


def test_nobody_walks_away_from_an_enemy_whom_they_know_nothing_of():
    assert plays(rooms(), "walk away") == (4, 2)


def test_a_watch_is_set_on_the_nearest_enemy_who_is_known():
    game = rooms(bo=(5, 4), lines=["add Bea side=B upp=777777 at=11,0", "map reveal 11,0 11,0"])
    plays(game, "watch")
    assert game["Ana"].watch.spot.squares[0] == (11, 0)


def test_a_door_with_a_crate_behind_it_opens():
    game = rooms("crate 5,2")
    plays(game, "open")
    assert game.fight.ground.opened


def test_someone_hidden_in_a_doorway_is_found_only_by_trying_the_door():
    people = [person("ct-updated", "Ana", (1, 1)), person("ct-updated", "Bo", (2, 1), role="npc", hidden=True)]
    game = turn_of(Game({"rules": "ct-updated", "map": "#####\n#./.#\n#####", "combatant": people}), "Ana")
    plays(game, "close")
    assert "something is in the way" in export(game.session, "bbcode", False)
    assert game.fight.ground.opened


def test_sight_and_cover_of_someone_on_show_are_the_real_ones():
    game = rooms("crate 8,2", bo=(9, 2), lines=["map open 4,2"])
    ana, bo = game["Ana"].id, game["Bo"].id
    assert targets(game.fight, ana, ana)[bo].cover == "cover"
    snapshot = next(offer for offer in view(game.session, ana).prompts[0].offers if offer.name == "snapshot")
    assert snapshot.attacks[0].modifiers == game.offer("snapshot").attacks[0].modifiers


@pytest.mark.parametrize(("condition", "shown"), [("stunned", 2), ("out", 1), ("dead", 1)])
def test_the_fallen_see_nothing(condition, shown):
    game = rooms(bo=(9, 2), lines=["map open 4,2"]).type(f"set Ana condition {condition}")
    assert len(view(game.session, ONLOOKER).rows) == shown


def test_the_log_does_not_say_where_someone_went_out_of_sight():
    game = turn_of(rooms(bo=(6, 2), lines=["map open 4,2"]), "Bo").type("walk 6,0")
    assert "Bo walks from 6,2 to 6,0" in game.log
    assert "Bo walks from 6,2 out of sight." in export(game.session, "bbcode", False)


def veiled(image, pixels, reveal):
    data = BytesIO()
    image.save(data, "PNG")
    people = [person("ct-updated", "Ana", (0, 0)), person("ct-updated", "Bo", (1, 0), role="npc")]
    ground = {"file": Upload("cave.png", data.getvalue()), "pixels": pixels}
    game = Game({"rules": "ct-updated", "map": ground, "combatant": people}).type(f"map reveal {reveal}")
    return picture(game.session, map_view(game.fight, ONLOOKER).picture, ONLOOKER).data


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_ink_on_a_transparent_picture_shows(mode):
    image = Image.new("RGBA", (160, 40), (0, 0, 0, 0))
    image.paste((0, 0, 0, 255), (40, 0, 80, 40))
    seen = Image.open(BytesIO(veiled(image.convert(mode), 40, "0,0 2,0"))).convert("L")
    assert [seen.getpixel((x, 20)) > 200 for x in (20, 60, 100, 140)] == [True, False, True, False]


def test_nothing_hidden_bleeds_into_a_picture_that_is_made_smaller():
    def painted(color):
        image = Image.new("RGB", (9100, 70), "tan")
        image.paste(color, (210, 0, 9100, 70))
        return veiled(image, 70, "0,0 2,0")

    assert painted("red") == painted("blue")


def test_a_t5_suppression_keeps_its_arc_when_the_move_after_it_is_cut_short():
    game = rooms("wall 8,0 8,5", "crate 7,2", rules="t5", lines=["map open 4,2"])
    assert plays(game, "suppress 11,2 walking 7,2") == (6, 2)
    assert game["Ana"].suppression.arc.squares == ((11, 2),)

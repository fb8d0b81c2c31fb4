"""Adding someone to a fight from the stock, or by the set-up's one line."""

import pytest
from table_talk import Game

from affray.desk.joining import Joining
from affray.errors import Mistake
from affray.formats.scenario import read_scenario


def joined(example, *arguments, **choices):
    game = Game(read_scenario(example)).type(".")
    before = set(game.fight.people)
    ruling, _ = Joining(*arguments, **choices).ruling(game.fight)
    game.session.rule(ruling)
    return game.reopened(), [c for c in game.fight.roster() if c.id not in before]


@pytest.mark.parametrize("example", ["starport", "t5-cantina", "mt-arrest", "sr6-warehouse"])
def test_stock_npcs_join_with_a_turn_and_a_place(example):
    scenario = read_scenario(example)
    name, side = Game(scenario).fight.rules.stock()[0]["name"], scenario["combatant"][-1]["side"]
    game, added = joined(example, name, side, count=3, stock=True, squad=True, hidden=True)
    assert [(c.side, c.hidden, c.id in game.fight.waiting) for c in added] == [(side, True, True)] * 3
    assert len({c.place for c in added}) == (3 if game.fight.ground.mapped else 1)
    assert len({c.leader for c in added} - {""}) == 1
    assert added[0].id not in game.type("undo").fight.people


def test_a_name_that_the_side_has_means_more_of_those():
    game, added = joined("starport", "two thugs", "Hijackers")
    assert [(c.name, c.sheet) for c in added] == [(f"Thug {n}", game["Thug 1"].sheet) for n in (4, 5)]


def test_a_pc_of_a_new_side():
    _, (mott,) = joined("starport", "Mott 888777 Revolver-1, Revolver", "Police", at="40", pc=True)
    assert (mott.role, mott.orders.dice, mott.body.stats, mott.side) == ("pc", "main", (8, 8, 8), "Police")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [(("guard", "Police"), "say where"), (("guard", " "), "side a name"), (("900 guards", "Crew"), "500")],
)
def test_refusals(arguments, why):
    with pytest.raises(Mistake, match=why):
        joined("starport", *arguments)

"""Exploring shows the players what their PCs have seen, and nothing of what lies round the corner."""

from random import Random

import pytest
from mapped import person
from twins import Served

from affray.rules import RULE_SETS

DECK = """
###########
#..########
#.A+....###
#..####.###
#######.###
####{}#
####{}#
###########
"""
# The corridor turns south at 7,2. From 6,2 nobody can see down it.
CELLARS = [("......", "......"), (".o..=.", "..#.+.")]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_same_bytes_until_the_corner_is_turned(tmp_path, rules):
    def served(number):
        people = [person(rules, "Ana", (2, 2)), person(rules, "Foe", (1, 1), role="npc")]
        people.append(person(rules, "Lurker", (4, 5 + number), role="npc", side="F"))
        scenario = {"rules": rules, "map": DECK.format(*CELLARS[number]), "combatant": people}
        return Served(tmp_path / str(number), scenario, 1, Random(1))

    def told(fight):
        asks = [("GET", "/p/{key}/state"), ("POST", "/p/{key}/ask", {"type": "pieces"})]
        return [fight.call(viewer, *ask) for viewer in fight.viewers for ask in asks]

    with served(0) as one, served(1) as other:
        for line in ("dice all program", "map open 3,2", "set Ana at 6,2", "map close 3,2", "undo"):
            one.type(line)
            other.type(line)
            assert told(one) == told(other)
        assert (7, 2) in one.session.fight.ground.revealed.squares
        one.type("set Ana at 7,4")
        other.type("set Ana at 7,4")
        assert told(one) != told(other)

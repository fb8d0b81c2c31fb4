"""The tactic `capture` takes prisoners, and a simulation counts them."""

import pytest
from runners import runner
from table_talk import fight_of

from affray.analysis import reports, summaries
from affray.analysis.simulation import simulate

HUNTER = {"name": "Ana", "side": "Red", "upp": "FFF777", "skills": "Brawling-4", "armor": "Combat Armor"}
QUARRY = {"name": "Bo", "side": "Blue", "upp": "222777", "tactic": "hold-position"}
TROLL = runner("Ana", "Red", body=10, strength=10, agility=6, skills="Close Combat 8")
CLERK = runner("Bo", "Blue", strength=1, role="pc", tactic="hold-position")


@pytest.mark.parametrize(("rules", "ana", "bo"), [("ct-simple", HUNTER, QUARRY), ("sr6", TROLL, CLERK)])
def test_someone_who_is_bound_is_a_prisoner_and_unhurt(rules, ana, bo):
    fight = fight_of({"rules": rules, "range": 20, "combatant": [ana | {"tactic": "capture"}, bo]})
    result = simulate(fight, 10, seed=1, jobs=1)
    assert result.as_dict()["prisoners"] == {"Ana": 0, "Bo": 1}
    assert (result.combatants["Bo"].conditions["unhurt"], result.combatants["Bo"].ran) == (1, 0)
    assert "Bo,prisoner,1.0" in summaries.as_csv(result)
    assert "Captive" in reports.as_html(result)


@pytest.mark.parametrize(("tactic", "unplayed"), [("standard", ["grabs", "Trip"]), ("capture", ["Trip"])])
def test_a_brawlers_moves_that_are_not_played(tactic, unplayed):
    fight = fight_of({"rules": "sr6", "combatant": [TROLL | {"tactic": tactic}, CLERK]})
    assert simulate(fight, 1, seed=1, jobs=1).unplayed == {"Ana": unplayed}

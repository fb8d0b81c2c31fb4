"""Each bundled house rule changes a fight, and simulation plays it alike by every route."""

from pathlib import Path

import pytest
from table_talk import Game

from affray.ai.tables import QuietTable
from affray.formats.house_rules import example_house_rules, named_rules
from affray.formats.scenario import read_scenario, set_up
from affray.solve.batch import play_out

FIGHTS = {"megatraveller": "mt-boarding", "t5": "t5-cantina", "sr6": "sr6-warehouse"}
ADDED = {
    "luck": {"counters": "luck 2"},
    "hit-the-deck": {"prone": True},
    "surgeons-eye": {"skills": "Medical-3", "weapons": ["Blade"]},
    "point-blank": {"weapons": ["Revolver"]},
    "wearing-armor": {"armor": "Mesh"},
    "flare-gun": {"weapons": ["Flare Gun"]},
}


def scenario_for(name):
    house = named_rules(name)
    scenario = read_scenario(FIGHTS.get(house.game.name, "bar-brawl" if name == "point-blank" else "starport"))
    scenario["combatant"] = [c | ADDED.get(name, {}) for c in scenario["combatant"]]
    return scenario | {"rules": name} | ({"range": 3} if name == "point-blank" else {})


def endings(fight, by_trees=True):
    games = [(fight.copy(), QuietTable(seed)) for seed in range(25)]
    play_out(games, by_trees=by_trees)
    return [[(str(c.body), c.effects, c.counters) for c in ended.roster()] for ended, _ in games]


@pytest.mark.parametrize("name", example_house_rules())
def test_it_changes_a_fight(name):
    fight = set_up(scenario_for(name))
    found = endings(fight)
    assert found == endings(fight, by_trees=False)
    fight.rules = type(fight.rules)(fight.rules.options, fight.rules.gear)
    assert found != endings(fight)


@pytest.mark.parametrize("name", ["wearing-armor", "rattled", "flare-gun"])
def test_a_saved_fight_keeps_its_own_copy(name):
    game = Game(scenario_for(name))
    written = game.fight.rules.written
    game.type("dice all program", "auto turn").reopened()
    assert written.effects
    assert game.fight.rules.written == written


def test_the_page_lists_them_all():
    page = (Path(__file__).parents[2] / "docs" / "a-dozen-house-rules.md").read_text("utf-8")
    assert [name for name in example_house_rules() if f"| `{name}` |" not in page] == []

"""`simulate`, `compare`, `balance` and `odds` with `--campaign`."""

import json

import pytest
from referees import campaign_of
from table_talk import affray

from affray.analysis.changes import changed
from affray.desk.campaigns.scenarios import campaign_fight, with_party
from affray.errors import Illegal
from affray.formats.scenario import read_scenario
from affray.session.storage.store import Store

THUGS = {"combatant": [{"name": "Thug", "side": "Gang", "count": 2, "upp": "777777", "weapons": ["Club"]}]}


def places(fight):
    return [(c.name, c.place) for c in fight.roster()]


def test_a_party_that_the_scenario_lacks_comes_first_and_stands_at_0():
    source = with_party(campaign_of("bar-brawl"), THUGS | {"range": 20})
    assert places(changed(source, {})) == [("Ilsa", 0), ("Tomas", 0), ("Thug 1", 20), ("Thug 2", 20)]
    assert places(changed(source, {"Thug.count": 1, "range": 7})) == [("Ilsa", 0), ("Tomas", 0), ("Thug", 7)]


def test_a_party_that_the_scenario_lists_second_comes_first_and_keeps_its_ranges():
    scenario = read_scenario("marquis") | {"range": 10}
    scenario["combatant"].append({"name": "Sniper", "side": "Assassin", "upp": "777777", "at": -40})
    assert places(changed(with_party(campaign_of("marquis"), scenario), {})) == [
        ("Marquis", 0),
        ("Klue", 10),
        ("Sniper", 50),
    ]


def test_the_party_has_its_wounds_and_the_campaigns_options():
    campaign = campaign_of("bar-brawl")
    campaign.edit("set Ilsa current 389")
    fight = changed(with_party(campaign, THUGS), {})
    assert fight.roster()[0].body.stats[0] == 3
    assert fight.rules.options["punches-high"] == "on"


def test_the_partys_head_count_cannot_be_varied():
    with pytest.raises(Illegal, match="the campaign says how many"):
        changed(with_party(campaign_of("bar-brawl"), THUGS), {"Crew.count": 5})


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["simulate", "-n", 5, "--jobs", 1], "Tomas"),
        (["compare", "-n", 5, "--jobs", 1, "--rules", "ct-book", "--rules", "ct-simple"], "Tomas"),
        (["balance", "-n", 5, "--jobs", 1], "Gang.count"),
        (["odds", "Thug 1", "Tomas", "--range", "short"], "Tomas"),
    ],
)
def test_each_command_takes_a_campaign(tmp_path, command, expected):
    campaign_of("bar-brawl", Store(tmp_path)).session.store.close()
    file = tmp_path / "gang.toml"
    file.write_text('[[combatant]]\nname = "Thug"\nside = "Gang"\ncount = 2\nupp = "777777"\nweapons = ["Club"]')
    run = affray(command[0], file, *command[1:], "--campaign", "saturday", "--data", tmp_path, "--json")
    assert run.returncode == 0, run.stderr
    assert expected in json.dumps(json.loads(run.stdout))


@pytest.mark.parametrize("others", [[], [{"name": "Guide", "side": "Us", "role": "pc", "upp": "777777"}]])
def test_an_enemy_with_a_pcs_name_is_not_taken_for_them(others):
    def fought(**more):
        enemies = [
            {"name": "reyes", "side": "Them", "upp": "777777", **more},
            {"name": "Hal", "side": "Them", "upp": "777777"},
        ]
        return campaign_fight(campaign_of("starport"), {"combatant": enemies + others}, None, {}, print)[0]

    with pytest.raises(Illegal, match="reyes is a PC of the campaign, and also an NPC of Them"):
        fought()
    if others:
        assert next(c.side for c in fought(role="pc").roster() if c.name == "Reyes") == "Them"

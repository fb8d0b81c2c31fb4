"""The referee's own NPCs bring their own gear, and rules alone make no encounter."""

import pytest
from referees import ANA, Referee
from table_talk import affray, fight_of

from affray.desk import library
from affray.desk.encounters.saved import encounters_of
from affray.desk.joining import Joining
from affray.desk.setup import edits
from affray.formats.scenario import pasted_scenario

ZEALOT = {"name": "Zealot", "upp": "777777", "weapons": ["Big Zapper"]}


@pytest.fixture
def referee():
    """Zealot is kept from Saturday, whose gear it is. The open encounter is Sunday's."""
    referee = Referee().do(edits.Add([ANA]), edits.KeepParty("Party", "Sunday"))
    referee.prepare(None).do(edits.Add([ANA]), edits.KeepParty("Party", "Saturday"))
    for name, like in (("Zapper", "Carbine"), ("Big Zapper", "Zapper"), ("Spork", "Dagger")):
        referee.do(edits.PutGear("weapon", None, {"name": name, "based-on": like}))
    rules = referee.bench.setup.rules
    library.keep_npc(referee.shelf, rules.rule_set(), ZEALOT, rules)
    return referee.prepare("Sunday")


def test_an_encounter_gains_the_gear_of_an_npc_who_is_added(referee):
    assert ([one.sheet.problem for one in referee.view.forms.own], referee.view.gear) == ([""], [])
    referee.do(edits.Add([ZEALOT | {"side": "Opposition"}]))
    assert referee.weapons("Zealot") == ("Big Zapper 10/10",)
    assert [item["name"] for item in referee.bench.setup.scenario["weapon"]] == ["Zapper", "Big Zapper"]


def test_they_can_join_a_running_fight(referee):
    fight = fight_of({"rules": "ct-simple", "combatant": [ANA, ANA | {"name": "Bo", "side": "Them"}]})
    trial = library.equipped(referee.shelf, fight, under_way=True)
    ruling, _ = Joining("zealot", "Them").ruling(trial, library.own_npcs(referee.shelf, fight.rules))
    assert [str(weapon) for weapon in ruling.people[0].weapons] == ["Big Zapper 10/10"]


def test_the_terminal_keeps_and_prints_the_gear(tmp_path):
    (file := tmp_path / "villains.toml").write_text(
        'rules = "ct-simple"\nweapon = ["Zapper: Carbine"]\n'
        '[[combatant]]\nname = "Zealot"\nside = "Them"\nupp = "777777"\nweapons = ["Zapper"]\n'
    )
    affray("library", "add", file, "--data", tmp_path)
    shown = pasted_scenario(affray("library", "show", "ct-simple", "--data", tmp_path).stdout)
    assert [item["name"] for item in shown["weapon"]] == ["Zapper"]


def test_rules_alone_make_no_encounter(referee):
    def listed():
        return referee.encounter in [
            saved.id for saved, _ in encounters_of(referee.shelf, referee.campaign("Sunday").id)
        ]

    referee.do(edits.PutGear("weapon", None, {"name": "Spork", "based-on": "Dagger"}))
    assert not listed()
    referee.type("thug")
    assert listed()

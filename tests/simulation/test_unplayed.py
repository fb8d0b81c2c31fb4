"""Every result says when someone has an ability that the tactics leave alone."""

import pytest
from table_talk import fight_of

from affray.analysis import reports, summaries
from affray.analysis.balancing import balance
from affray.analysis.comparison import compare
from affray.analysis.evening import Encounter, simulate_evening
from affray.analysis.simulation import simulate
from affray.analysis.unplayed import unplayed_in
from affray.analysis.workers import Workers
from affray.cli.screens.results import ResultsScreen
from affray.desk.setup.danger import Running, assess

SCENARIO = {
    "rules": "ct-simple",
    "range": "short",
    "combatant": [
        {"name": "Ana", "side": "Crew", "role": "pc", "upp": "777777", "weapons": ["Revolver"]},
        {"name": "Bo", "side": "Thugs", "upp": "777777", "weapons": ["Revolver"]},
    ],
}
SAID = "Not played: Juggling and Song (Ana)."


def test_each_output_lists_them(monkeypatch, capsys):
    fight = fight_of(SCENARIO)
    gifted = {"Ana": ("Juggling", "Song")}
    monkeypatch.setattr(type(fight.rules.tactician), "unplayed", lambda _, fight, c: gifted.get(c.name, ()))
    alone = simulate(fight, 2, seed=1, jobs=1)
    assert alone.as_dict()["unplayed"] == {"Ana": ["Juggling", "Song"]}
    assert "Ana,not played,Song" in summaries.as_csv(alone)
    compared = compare(SCENARIO, {"range": ["short", "medium"]}, 2, seed=1, jobs=1)
    for result in (alone, compared, balance(SCENARIO, values=[1, 2], n=2, seed=1, jobs=1)):
        ResultsScreen().show(result)
        assert capsys.readouterr().out.count(SAID) == reports.as_html(result).count(SAID) == 1
    for fights in ({"": fight}, {"a": fight, "b": fight}):
        assert assess(fights, 2, Running()).unplayed.startswith(SAID)
    with Workers(1) as workers:
        ResultsScreen().evening(simulate_evening(fight, [Encounter(fight)], 2, 1, workers))
    assert SAID in capsys.readouterr().out


def test_nothing_is_said_of_plain_fighters():
    assert assess({"": fight_of(SCENARIO)}, 2, Running()).unplayed == ""


@pytest.mark.parametrize("rules", ["ct-simple", "t5", "megatraveller"])
@pytest.mark.parametrize(("more", "said"), [({}, True), ({"tactic": "thrower"}, False), ({"upp": "787777"}, False)])
def test_a_deft_knife_fighters_throws(rules, more, said):
    knife = {"name": "Cy", "side": "Thugs", "upp": "797777", "weapons": ["Dagger"]}
    fight = fight_of({"rules": rules, "combatant": [SCENARIO["combatant"][0], knife | more]})
    assert unplayed_in(fight) == ({"Cy": ["throwing the Dagger"]} if said else {})

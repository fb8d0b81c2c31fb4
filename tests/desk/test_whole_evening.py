"""A campaign's encounters, simulated in order."""

import json

import pytest
from msgspec.structs import astuple, replace
from referees import ANA, Referee, campaign_of
from table_talk import affray

from affray.analysis.evening import simulate_evening
from affray.analysis.simulation import simulate
from affray.analysis.workers import Workers
from affray.desk.campaigns.scenarios import with_party
from affray.desk.encounters.evening import in_order, rests_between
from affray.desk.encounters.from_file import prepare_from
from affray.desk.encounters.saved import prepared
from affray.desk.setup import edits
from affray.desk.storage.desk_store import DeskStore
from affray.errors import Mistake
from affray.formats.scenario import read_scenario
from affray.session.replay import replay

EXAMPLES = ("starport", "boarding", "t5-checkpoint", "mt-boarding", "sr6-warehouse")
MARINES = {"name": "Marine", "side": "Navy", "count": 12, "upp": "CCC777", "skills": "SMG-4", "weapons": ["SMG"]}
CHILD = {"name": "Child", "side": "Street", "upp": "111777"}
entered = []


def note_entry(fight):
    entered.append(fight.copy())


def encounters_of(campaign, *scenarios, rest=""):
    sources = [with_party(campaign, read_scenario(s) if isinstance(s, str) else {"combatant": [s]}) for s in scenarios]
    return in_order(campaign, sources, [rest] * len(sources), 0)


def evening(campaign, encounters, n, jobs=1):
    with Workers(jobs) as workers:
        return simulate_evening(campaign.session.fight, encounters, n, 7, workers)


def test_an_evening_of_one_encounter_is_its_simulation():
    campaign = campaign_of("starport")
    (only,) = encounters = encounters_of(campaign, "starport")
    whole, alone = evening(campaign, encounters, 60), simulate(only.fight, 60, seed=7, jobs=1)
    assert (whole.encounters[0].won, whole.pc_dies) == (alone.wins["Crew"], alone.pcs["pc-dies"])
    assert {name: pc.dies.p for name, pc in whole.pcs.items()} == {
        name: c.conditions["dead"] for name, c in alone.combatants.items() if c.role == "pc"
    }


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_party_enters_the_second_encounter_as_carrying_the_first_over_would_leave_it(example):
    campaign, scenario = campaign_of(example), read_scenario(example)
    source = with_party(campaign, scenario | {"rounds": 2})
    first, second = in_order(campaign, [source, source], ["", ""], 0)
    entered.clear()
    evening(campaign, [first, replace(second, issue=note_entry)], 1)

    campaign.carry(replay(first.fight.copy(), 7, 1), anyway=True)
    (real,) = encounters_of(campaign, example)
    members = [c.id for c in campaign.party if c.id in real.fight.people]
    assert [astuple(entered[0][who]) for who in members] == [astuple(real.fight[who]) for who in members]
    assert any(astuple(real.fight[who]) != astuple(first.fight[who]) for who in members)


def test_a_beaten_party_goes_no_further():
    campaign = campaign_of("bar-brawl")
    result = evening(campaign, encounters_of(campaign, MARINES, CHILD), 20)
    assert [(e.reached.p, e.beaten and e.beaten.p) for e in result.encounters] == [(1, 1), (0, None)]
    assert [pc.sees_the_end.p for pc in result.pcs.values()] == [0, 0]


def test_a_rest_heals_by_the_rules():
    campaign = campaign_of("bar-brawl")
    campaign.edit("set all current 055")  # one stat at zero: out, with a minor wound
    assert evening(campaign, encounters_of(campaign, CHILD), 10).beaten.p == 1
    assert evening(campaign, encounters_of(campaign, CHILD, rest="8 hours"), 10).all_see_the_end.p == 1


@pytest.mark.parametrize("carries", [True, False])
def test_an_effect_goes_on_to_the_next_encounter_unless_it_ends_with_the_fight(carries):
    marked = {"name": "marked", "carries": carries}
    struck = {"name": "Dye", "on": "round", "apply": "marked"}
    campaign = campaign_of({"rules": "ct-simple", "effect": [marked], "rule": [struck], "combatant": [ANA]})
    first, second = encounters_of(campaign, CHILD, CHILD)
    entered.clear()
    evening(campaign, [first, replace(second, issue=note_entry)], 1)
    assert [active.effect.name for active in entered[0][campaign.party[0].id].effects] == ["marked"] * carries


@pytest.mark.parametrize(("rest", "magazine"), [("", "2/20 +5"), ("10 minutes", "7/20 +0")])
def test_a_rest_reloads_from_the_spare_rounds(rest, magazine):
    ana = ANA | {"weapons": [{"name": "Rifle", "loaded": 2, "spare": 5}]}
    campaign = campaign_of({"rules": "ct-simple", "combatant": [ana]})
    (only,) = encounters_of(campaign, CHILD, rest=rest)
    entered.clear()
    evening(campaign, [replace(only, issue=note_entry)], 1)
    assert str(entered[0][campaign.party[0].id].weapons[0].magazine) == magazine


def test_the_result_is_the_same_with_any_number_of_jobs():
    campaign = campaign_of("starport")
    encounters = encounters_of(campaign, "starport", "starport", rest="10 minutes")
    assert evening(campaign, encounters, 30) == evening(campaign, encounters, 30, jobs=2)


def test_gear_that_is_issued_for_a_later_encounter_is_used_there():
    referee = Referee()
    campaign = campaign_of({"rules": "ct-simple", "combatant": [ANA]}, referee.shelf)
    referee.prepare().type("civilian").prepare().type("thug")
    referee.do(edits.Change(referee.who("Ana"), {"armor": "Cloth"}))
    _, second = in_order(campaign, prepared(referee.shelf, campaign.id), ["", ""], 0)
    (ana,) = campaign.party
    second.fight.people[ana.id] = replace(ana)
    second.issue(second.fight)
    assert [piece.name for piece in second.fight[ana.id].armor] == ["Cloth"]


def test_rests_are_one_for_every_gap_or_one_for_each():
    assert rests_between(3, []) == ["", "10 minutes", "10 minutes"]
    assert rests_between(3, ["None", "1 day"]) == ["", "", "1 day"]
    with pytest.raises(Mistake, match="3 rests for 2 gaps"):
        rests_between(3, ["1 day"] * 3)


def test_a_rest_that_is_no_length_of_time_says_so():
    with pytest.raises(Mistake, match="rest: Say how long"):
        encounters_of(campaign_of("starport"), "starport", rest="soon")


@pytest.mark.parametrize(("rest", "left"), [("10 minutes", {"marked", "drugged"}), ("1 day", {"marked"})])
def test_effects_carry_through_the_evening_and_run_out_even_where_time_heals_nobody(rest, left):
    campaign = campaign_of("sr6-warehouse")
    for line in ("effect all marked", "effect all drugged 2 hours", "counter all luck 3"):
        campaign.edit(line)
    source = with_party(campaign, read_scenario("sr6-warehouse") | {"rounds": 1})
    first, second = in_order(campaign, [source, source], ["", rest], 0)
    entered.clear()
    evening(campaign, [first, replace(second, issue=note_entry)], 1)
    members = [c for c in entered[0].roster() if c.role == "pc"]
    assert {frozenset({a.effect.name for a in c.effects} & {"marked", "drugged"}) for c in members} == {frozenset(left)}
    assert {c.counters for c in members} == {(("luck", 3),)}


def test_the_commands_take_prepared_encounters(tmp_path):
    store = DeskStore(tmp_path)
    campaign = campaign_of("starport", store)
    numbers = [prepare_from(store, name, campaign.id) for name in ("marquis", "starport")]
    store.close()
    usual = ("-n", 5, "--jobs", 1, "--data", tmp_path)
    whole = json.loads(affray("evening", "saturday", "--rest", "1 day", *usual, "--json").stdout)
    assert [e["rest"] for e in whole["encounters"]] == ["", "1 day"]
    assert list(whole["pcs"]) == ["Reyes", "Oku", "Vash", "Lindqvist"]
    one = json.loads(affray("simulate", numbers[0], "--campaign", "saturday", *usual, "--json").stdout)
    assert (one["title"], next(iter(one["wins"]))) == (whole["encounters"][0]["title"], "Court")

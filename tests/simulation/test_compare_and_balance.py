import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import affray
from affray.analysis.balancing import _search
from affray.analysis.changes import changed, read_source, read_values
from affray.analysis.comparison import difference
from affray.analysis.reports import as_html
from affray.analysis.simulation import Share
from affray.analysis.summaries import as_csv, side_by_side, verdict
from affray.analysis.workers import cluster
from affray.cli import app
from affray.errors import Mistake
from affray.formats.scenario import examples

STARPORT = read_source("starport")


def names(fight, side):
    return [c.name for c in fight.roster() if c.side == side]


def test_values_as_people_write_them():
    assert read_values("2..4") == read_values("2-4") == read_values("2; 3, 4,") == ["2", "3", "4"]
    assert read_values("-1..+1") == ["-1", "+0", "+1"]
    assert read_values("Auto Rifle, one-throw") == ["Auto Rifle", "one-throw"]
    with pytest.raises(Mistake, match="from 1 to 200"):
        read_values("1..999999")


def test_the_rank_and_file_come_and_go_first():
    assert names(changed(STARPORT, {"hijackers.count": 3}), "Hijackers") == ["Kessler", "Thug 1", "Thug 2"]
    assert names(changed(STARPORT, {"Hijackers.count": 1}), "Hijackers") == ["Kessler"]
    assert len(names(changed(STARPORT, {"Thug.count": "6"}), "Hijackers")) == 7
    with pytest.raises(Mistake, match="one of several"):
        changed(STARPORT, {"Thug 2.count": 2})


def test_a_change_reaches_only_those_named():
    fight = changed(STARPORT, {"Thugs.armour": "Jack", "Oku.weapon": "Revolver", "range": 7, "autofire": "one throw"})
    people = {c.name: c for c in fight.roster()}
    assert [people[name].armor[0].name for name in ("Thug 1", "Thug 3", "Vash")] == ["Jack", "Jack", "Cloth"]
    assert [people[name].weapons[0].name for name in ("Oku", "Vash")] == ["Revolver", "Shotgun"]
    assert fight.ground.distance(people["Oku"], people["Kessler"]) == 7
    assert fight.rules.options["autofire"] == "one-throw"
    assert read_source("starport") == STARPORT


@pytest.mark.parametrize("name", examples())
def test_skill_is_set_or_raised_in_every_game(name):
    def figure(skill):
        fight = changed(read_source(name), {"skill": skill})
        actor = next(c for c in fight.roster() if c.standing and c.weapons)
        levels = []
        fight.rules.train(actor, lambda now: levels.append(now) or now)
        return levels[0]

    assert (figure(1), figure(4)) == (1, 4)
    assert figure("+2") == figure("+0") + 2


def test_skill_goes_into_the_throw():
    def dm(skill):
        return affray.Matchup(changed(STARPORT, {"Oku.skill": skill}), "Oku").odds(budget=0).attacks[0].figures["dm"]

    assert dm(3) - dm(0) == 3


def test_the_difference_is_newcombes():
    # Newcombe 1998, "Interval estimation for the difference between independent proportions", 56/70 - 48/80.
    gap = difference(Share.of(56, 70), Share.of(48, 80))
    assert (round(gap.low, 4), round(gap.high, 4)) == (0.0524, 0.3339)


def test_each_variant_is_the_simulation_that_it_stands_for():
    found = affray.compare("starport", {"rules": ["ct-book", "ct-simple"], "Thug.count": [1, 6]}, 60, seed=2, jobs=1)
    assert [variant.label for variant in found.variants][:2] == ["ct-book, Thug count 1", "ct-book, Thug count 6"]
    alone = affray.simulate(changed(STARPORT, {"rules": "ct-simple", "Thug.count": 6}), 60, seed=2, jobs=1)
    assert found.variants[3].result == alone
    assert found.differences(found.variants[1])["Crew wins"].high < 0
    assert "ct-simple, Thug count 6" in as_html(found)
    assert ",difference,Crew wins,-0." in as_csv(found)


@pytest.mark.parametrize("first", [1, 4, 30, 64])
@pytest.mark.parametrize("edge", [1, 2, 9, 40, 65])
def test_the_search_tries_both_sides_of_the_answer(first, edge):
    tried = []
    _search(lambda value: tried.append(value) or value >= edge, first, 1, 64)
    assert {edge - 1, edge} & set(range(1, 65)) <= set(tried)
    assert len(set(tried)) == len(tried) <= 12


def test_balance_finds_the_head_count():
    words = ["balance", "starport", "--side", "crew", "--win", "50%", "-n", "100", "--seed", "1", "--jobs", "1"]
    found = json.loads(CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout)
    chances = [tried["wins"]["Crew"]["p"] for tried in found["tried"]]
    assert max(chances) > 0.5 >= min(chances)
    assert abs(found["win"]["p"] - 0.5) == min(abs(chance - 0.5) for chance in chances)
    assert (found["vary"], found["reached"]) == ("Hijackers.count", True)
    assert "pc-dies" in found["pcs"]


def test_balance_says_when_nothing_will_do():
    found = affray.balance("starport", "Crew", 0.05, "count", [1, 2], 40, seed=1, jobs=1)
    assert not found.reached
    assert verdict(found).startswith("None of the 2 values")
    assert "None of the 2 values" in as_html(found)


def test_one_value_is_not_called_the_nearest():
    found = affray.balance("starport", "Crew", 0.05, "count", [1], 40, seed=1, jobs=1)
    assert verdict(found).endswith("No other value was tried.")


def test_a_chance_of_nothing_shows_its_whole_interval():
    # Nobody arrives before the limit. Wilson's bound for 0 of 10 is 1.96² / (10 + 1.96²).
    table = affray.compare("starport", {"rounds": [1, 2]}, 10, changes={"Hijackers.arrives": 5}, seed=1, jobs=1)
    assert side_by_side(table.variants).rows[0][1] == "0% ±27.8"


def test_a_dask_cluster_gives_the_same_result():
    from distributed import LocalCluster

    sweep = ("marquis", {"range": ["close", "short"]}, 40)
    local = LocalCluster(
        n_workers=1, protocol="tcp", host="127.0.0.1", processes=False, dashboard_address="127.0.0.1:0"
    )
    with local, cluster(local.scheduler_address) as (executor, jobs):
        found = affray.compare(*sweep, seed=1, jobs=jobs, executor=executor)
    assert found == affray.compare(*sweep, seed=1, jobs=1)


def test_a_change_that_does_nothing_is_pointed_out():
    placed = STARPORT | {"combatant": [c | {"at": 9 * (c["side"] == "Crew")} for c in STARPORT["combatant"]]}
    warnings = []
    affray.compare(placed, {"range": ["short", "long"]}, 1, jobs=1, warn=warnings.append)
    assert warnings == ["changing range makes no difference to this scenario."]


def test_the_manuals_python(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "simulation.md").read_text("utf-8")
    script = tmp_path / "example.py"
    script.write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout
    assert "short {'Hijackers.skill'" in printed


def test_a_search_stops_at_what_the_map_has_room_for():
    people = [
        {"name": "Ana", "side": "A", "role": "pc", "upp": "AAA777", "weapons": "SMG", "at": [5, 1]},
        {"name": "Thug", "side": "B", "upp": "222222", "at": [1, 1]},
    ]
    scenario, warnings = {"rules": "ct-simple", "map": "#######\n#...+.#\n#######", "combatant": people}, []
    found = affray.balance(scenario, win=0.01, n=20, changes={"rounds": 8}, seed=1, jobs=1, warn=warnings.append)
    assert [variant.values["B.count"] for variant in found.tried] == ["1", "2", "3"]
    assert warnings == ["4 could not be tried. B.count: there is no free square in the room at 1,1."]


def test_several_put_on_one_square_spread_out():
    places = [c.place for c in changed(read_source("boarding"), {"Pirates.at": "14,8"}).roster() if c.side == "Pirates"]
    assert places[0] == (14, 8)
    assert len(set(places)) == len(places) > 1

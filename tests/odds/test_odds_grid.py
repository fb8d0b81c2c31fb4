"""`affray odds --vary`, and the settings and DM of `affray odds`."""

import csv
import json
import shlex
from itertools import product

import pytest
from typer.testing import CliRunner

from affray.cli import app
from affray.errors import Mistake
from affray.formats.scenario import examples, load

DUEL = """
title = "<b>Duel</b>"
rules = "ct-simple"
range = "short"
[[combatant]]
name = "Ana"
side = "Red"
upp = "777777"
skills = "Rifle-2"
weapons = ["Autopistol", "Rifle"]
[[combatant]]
name = "=Bo <i>"
side = "Blue"
upp = "777777"
"""


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(DUEL)


def odds(line):
    return CliRunner().invoke(app, ["odds", *shlex.split(line)], catch_exceptions=False).stdout


def cells(line):
    return json.loads(odds(f"{line} --json"))["cells"]


def eight_or_more(dm):
    return pytest.approx(sum(a + b + dm >= 8 for a, b in product(range(1, 7), repeat=2)) / 36)


def test_a_weapon_is_in_hand_with_their_own_skill_in_it():
    found = cells("duel.toml Ana --action aimed --vary weapon=Autopistol,Rifle --vary range=short,medium")
    # Aiming is +2. The pistol is +2 and -4 at these ranges, and the rifle +1 and 0, with Rifle-2.
    dms = {("Autopistol", "short"): 4, ("Autopistol", "medium"): -2, ("Rifle", "short"): 5, ("Rifle", "medium"): 4}
    assert [(cell["vary"], cell["attacks"][0]["hit"]) for cell in found] == [
        ({"weapon": weapon, "range": band}, eight_or_more(dm)) for (weapon, band), dm in dms.items()
    ]


@pytest.mark.parametrize(
    "order", ["--vary skill=0,3 --vary weapon=Carbine", "--vary Ana.skill=0,3 --set weapon=Carbine"]
)
def test_skill_is_with_the_weapon_that_they_end_up_with(order):
    plain, skilled = (cell["attacks"][0]["dm"] for cell in cells(f"duel.toml Ana {order}"))
    assert skilled == plain + 3


def test_a_cell_is_what_the_same_scenario_written_out_gives(tmp_path):
    (tmp_path / "other.toml").write_text(DUEL.replace("ct-simple", "ct-book") + 'armor = "Cloth"')
    cell = cells("duel.toml Ana --vary rules=ct-simple,ct-book --vary armour=none,Cloth --vary panic-dm=-1")[3]
    assert cell.pop("vary") == {"rules": "ct-book", "armour": "Cloth", "panic-dm": "-1"}
    assert cell == json.loads(odds("other.toml Ana --json"))


def test_rules_vary_over_a_file_of_written_ones(tmp_path):
    (tmp_path / "steady.toml").write_text('rules = "ct-simple"\nrule = [{name = "Steady", on = "attack", dm = -3}]')
    found = cells("duel.toml Ana --action aimed --vary rules=ct-simple,steady.toml")
    assert [cell["attacks"][0]["hit"] for cell in found] == [eight_or_more(4), eight_or_more(1)]


def test_an_option_and_the_dm_vary():
    found = cells("duel.toml Ana --action aimed --vary aiming-dm=0,1 --vary dm=-3,0")
    assert [cell["attacks"][0]["dm"] for cell in found] == [-1, 2, 0, 3]


@pytest.mark.parametrize("example", {found["rules"]: name for name, found in examples().items()}.values())
def test_every_game_has_a_grid(example):
    fight = load(example)
    attacker = next(c for c in fight.roster() if c.weapons)
    weapon = next(iter(fight.rules.weapon_names(attacker).values()))  # in some games, bare hands
    bands = ",".join(fight.rules.distances)
    line = f"{example} '{attacker.name}' --budget 0 --vary 'range={bands}' --vary dm=0,-2 --set 'weapon={weapon}'"
    found = cells(line)
    pairs = [(a, b) for a, b in zip(found[::2], found[1::2], strict=True) if "illegal" not in a]
    assert pairs
    for plain, harder in pairs:
        sums = [sum(item["value"] for item in cell["attacks"][0]["modifiers"]) for cell in (plain, harder)]
        assert sums[1] == sums[0] - 2
    assert "To hit, by range and dm" in odds(line)


def test_a_shadowrunners_own_weapon_keeps_its_accessories(tmp_path):
    scores = "{body = 3, agility = 5, reaction = 4, strength = 3, willpower = 3, intuition = 4, edge = 3}"
    guns = ['"Predator"', '{name = "AK-97", with = ["smartgun"]}']
    for name, carried in (("first", guns[::-1]), ("second", guns)):
        people = (
            f'[[combatant]]\nname = "{who}"\nside = "{who}"\nattributes = {scores}\nweapons = [{", ".join(carried)}]\n'
            'skills = "Firearms 4"\n'
            for who in ("Ana", "Bo")
        )
        (tmp_path / f"{name}.toml").write_text('rules = "sr6"\n' + "".join(people))
    [cell] = cells("second.toml Ana --vary weapon=AK-97")
    assert cell["attacks"] == json.loads(odds("first.toml Ana --json"))["attacks"]


def test_illegal_and_sampled_cells_say_so_everywhere(tmp_path):
    line = "duel.toml Ana --rules ct-updated --budget 0 --action panic --vary range=short,long --vary armor=none"
    near, far = cells(f"{line} --report grid.html --csv grid.csv")
    assert (near["exact"], sorted(far)) == (False, ["illegal", "vary"])
    for shown in (odds(line), (tmp_path / "grid.html").read_text("utf-8")):
        assert "illegal (1)" in shown
        assert "Sampled" in shown
        assert "~" in shown
    first, second = csv.DictReader((tmp_path / "grid.csv").read_text("utf-8-sig").splitlines())
    assert (first["exact"], second["illegal"], second["stopped"]) == ("false", far["illegal"], "")
    assert float(first["stopped_low"]) < near["targets"]["=Bo <i>"]["stopped"] < float(first["stopped_high"])


def test_names_stay_text(tmp_path):
    [row] = csv.DictReader(odds("duel.toml Ana --vary dm=-1 --csv --report grid.html").splitlines())
    assert (row["dm"], row["target"]) == ("-1", "'=Bo <i>")
    page = (tmp_path / "grid.html").read_text("utf-8")
    assert "<i>" not in page
    assert "<b>" not in page


def test_a_third_name_makes_a_table_for_each_value():
    shown = odds("duel.toml Ana --action aimed --vary dm=-4,-5 --vary armor=none --vary skill=0,2")
    tables = [table.split()[-4:] for table in shown.split("\n\n") if "To hit" in table]
    # Aimed at short range is +4, so these are 2D+0, -1, +2 and +1 for 8+.
    assert tables == [["-4", "41.7%", "-5", "27.8%"], ["-4", "72.2%", "-5", "58.3%"]]


def test_it_says_when_something_makes_no_difference():
    assert "Changing party-morale makes no difference" in odds("duel.toml Ana --vary party-morale=on,off")
    assert "no difference" not in odds("duel.toml Ana --vary dm=0,-1")


def test_odds_take_a_dm_and_the_settings_of_a_simulation():
    [attack] = json.loads(odds("duel.toml Ana --action aimed --dm -3 --set Ana.skill=1 --json"))["attacks"]
    assert attack["hit"] == eight_or_more(2 + 2 + 1 - 3)
    assert {"name": "referee", "value": -3} in attack["modifiers"]
    assert "-3" in odds("duel.toml Ana --dm -3")
    assert odds("duel.toml Ana --set range=medium") == odds("duel.toml Ana --range medium")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--vary weapon=Rifle,Rifel", 'Did you mean "Rifle"'),
        ("--vary action=aimed,aimd", 'Did you mean "aimed"'),
        ("--vary darknes=none", 'Did you mean "darkness"'),
        ("--vary range", "give its values"),
        ("--vary dm=1..21 --vary range=1..20", "420 cells"),
        ("--vary dm=1,lots", "whole number"),
        ("--action swing --vary range=medium,long", "No blow lands at medium"),
        ("--vary dm=1 --report duel.toml", "must end in .html"),
        ("--dm 100", "from -99 to 99"),
    ],
)
def test_mistakes(flags, said):
    with pytest.raises(Mistake, match=said):
        odds(f"duel.toml Ana {flags}")

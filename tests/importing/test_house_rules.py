"""House-rule files, and the numbers that they can set."""

import json
import re
from pathlib import Path

import pytest
from duels import Bout, duel, started
from table_talk import affray, fight_of

from affray import Matchup
from affray.errors import Mistake
from affray.formats.house_rules import read_house_rules
from affray.formats.scenario import load
from affray.formats.writing import as_toml

THURSDAY = """name = "Thursday rules"
rules = "ct-simple"
weapon = ["Hand Cannon: Revolver, dice 5", "Revolver: magazine 8"]

[options]
aiming-dm = 4
group-hits = "automatic"
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "thursday.toml").write_text(THURSDAY)
    (tmp_path / "plain.toml").write_text(as_toml(duel(options={"group-hits": "grunts"})))
    armed = duel("thursday.toml", ana={"weapons": ["Hand Cannon", "Revolver"]}, options={"group-hits": "grunts"})
    (tmp_path / "housed.toml").write_text(as_toml(armed))
    return tmp_path


def magazines(fight):
    return [carried.magazine.size for carried in fight.roster()[0].weapons]


def test_a_scenario_names_the_file_beside_it_and_has_the_last_word(folder):
    fight = load(str(folder / "housed.toml"))
    assert (fight.rules.options["aiming-dm"], fight.rules.options["group-hits"]) == ("4", "grunts")
    assert magazines(fight) == [6, 8]


def test_a_file_given_instead_beats_the_scenario_and_set_beats_both(folder):
    options = load(str(folder / "plain.toml"), str(folder / "thursday"), {"aiming-dm": 1}).rules.options
    assert (options["aiming-dm"], options["group-hits"]) == ("1", "automatic")


def test_other_rules_keep_the_files_new_gear_and_none_of_its_changes(folder):
    fight = load(str(folder / "housed.toml"), "ct-updated")
    assert (fight.rules.options["aiming-dm"], magazines(fight)) == ("2", [6, 6])


def test_a_file_starts_from_another(folder):
    (folder / "friday.toml").write_text('rules = "thursday"\noptions = {panic-dm = 0}', "utf-16")
    options = load(str(folder / "plain.toml"), str(folder / "friday.toml")).rules.options
    assert (options["aiming-dm"], options["panic-dm"]) == ("4", "0")


def test_only_a_file_on_disk_may_name_a_file(folder, monkeypatch):
    monkeypatch.chdir(folder)
    for name in ("thursday.toml", "thursday", str(folder / "thursday.toml")):
        with pytest.raises(Mistake, match=r"only a file on disk|unknown rule set"):
            fight_of(duel(name))
        with pytest.raises(Mistake, match=r"only a file on disk|unknown rule set"):
            read_house_rules(as_toml({"rules": name}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rules = "bad.toml"', "in a circle"),
        ('rules = "gone.toml"', "gone.toml: there is no such file"),
        ("options = {aiming-dm = 1}", "which rules it starts from"),
        ('rules = "ct-simple"\noptions = {aming-dm = 1}', 'bad.toml: options: unknown option "aming-dm"'),
        ('rules = "ct-updated"\noptions = {random-dice-step = 0}', "bad.toml: options: random-dice-step: expected"),
        ('rules = "sr6"\noptions = {mode-sa = "recoil 2"}', 'unknown column "recoil"'),
        ('rules = "t5"\nweapon = "Zap: Pistol, range 12"', "bad.toml: weapon: Zap: range"),
        ('rules = "t5"\n[[combatant]]', "it is a scenario"),
    ],
)
def test_mistakes(folder, text, cause):
    (folder / "bad.toml").write_text(text)
    with pytest.raises(Mistake, match=cause):
        load(str(folder / "plain.toml"), str(folder / "bad.toml"))


def test_a_file_works_in_each_command(folder):
    plain, rules = folder / "plain.toml", ("--rules", folder / "thursday.toml")
    told = json.loads(affray("odds", plain, "Ana", "Bo", "--action", "aimed", "--json", *rules).stdout)
    assert told["attacks"][0]["dm"] == 4 + 2  # aiming, and short range
    assert "thursday" in affray("compare", plain, "-n", 20, "--jobs", 1, "--rules", "ct-simple", *rules).stdout
    assert (
        json.loads(affray("simulate", folder / "housed.toml", "-n", 20, "--jobs", 1, "--json").stdout)["fights"] == 20
    )
    assert "Hand Cannon" in affray("rules", rules[1]).stdout
    imported = affray("import", "-", "--json", *rules, typing=["Ana 777777", "Weapons: hand cannon"])
    assert json.loads(imported.stdout)["combatants"][0]["weapons"] == ["Hand Cannon"]


def test_a_saved_fight_needs_the_file_no_more(folder):
    affray("play", folder / "housed.toml", "--data", folder / "data")
    (folder / "thursday.toml").unlink()
    run = affray("resume", "--data", folder / "data")
    assert (run.returncode, "Hand Cannon" in run.stdout) == (0, True)


@pytest.mark.parametrize(
    ("rules", "option", "line", "name"),
    [
        ("ct-simple", "aiming-dm", "aimed Bo", "aiming"),
        ("ct-simple", "panic-dm", "panic Bo single", "panic fire"),
        ("ct-simple", "panic-auto-dm", "panic Bo auto", "panic fire"),
        ("ct-simple", "rapid-dm", "rapid Bo Cy single", "rapid fire"),
        ("ct-simple", "rapid-auto-dm", "rapid Bo Cy auto", "rapid fire"),
        ("ct-updated", "panic-dm", "panic Bo auto", "panic fire"),
        ("ct-updated", "rapid-dm", "rapid Bo Cy single", "rapid fire"),
        ("ct-book", "panic-dm", "panic Bo", "panic fire"),
    ],
)
def test_firing_dms(rules, option, line, name):
    bout = Bout(rules, ana={"weapons": "Auto Rifle"}, more=[{"name": "Cy"}], options={option: -9})
    assert bout.modifiers(line)[name] == -9


@pytest.mark.parametrize(
    ("option", "location", "dice", "after"),
    [({"head-dice": 2}, "6 3", "1 1 1 1 1", "177"), ({"limb-dice": 0}, "1 3", "1 1 1", "377")],
)
def test_wound_dice_by_location(option, location, dice, after):
    assert Bout(options=option).do("snapshot Bo", "4 4", location, dice, "1").state() == f"{after} hurt"


@pytest.mark.parametrize(
    ("options", "zone", "random"),
    [
        ({}, "torso", 2),
        ({"random-dice-step": 1}, "torso", 4),
        ({"random-dice-step": 3, "head-random-dice": 2}, "head", 3),
        ({"arm-random-dice": 0}, "upper arms", 2),
        ({"leg-random-dice": -1}, "lower legs", 1),
    ],
)
def test_random_dice_on_a_total_of_12(options, zone, random):
    assert Bout("ct-updated", options=options).fight.rules.random_dice(12, zone, 5) == random


def test_the_stun_checks_dice_can_change_mid_fight():
    game = started(bo={"upp": "377777"}).type("option stun-dice 3", "snapshot Bo", "4 4", "4 3", "1 1 1", "1")
    assert "Stun Check" in game.asking
    assert game.type("3 3 2").state("Bo") == "067 out"


@pytest.mark.parametrize(("dice", "passes"), [(1, 1), (2, 21 / 36), (3, 35 / 216)])
def test_the_odds_count_the_stun_checks_dice(dice, passes):
    # One die and no more, which on STR 1 calls for a check against END 7. DEX and END take 6 without reaching 0.
    dart = {"name": "Dart", "kind": "gun", "dice": 1, "ranges": "9 9 9 9 9", "columns": "-5 0 0 0 0 0 0"}
    options = {"stun-dice": dice, "head-dice": 0}
    fight = fight_of(duel(ana={"weapons": "Dart"}, bo={"upp": "177777"}, options=options, weapon=dart))
    fate = Matchup(fight, "Ana", "Bo").odds().targets["Bo"].conditions
    assert (fate["stunned"], fate["out"]) == pytest.approx((passes / 18, (1 - passes) / 18))


def test_megatravellers_multipliers():
    def taken(options):
        bout = Bout("megatraveller", options=options, **{"body-chart": {"rows": [["head"] * 6] * 6}})
        return bout.do("snapshot Bo", "4 3", "3 3")["Bo"].body.taken

    # Damage 3, once over for a margin of 1: 7 + 1 for DEX, against 7.
    assert [taken({}), taken({"head-damage": "1.5"}), taken({"head-damage": 1})] == [6, 4, 3]


def test_the_table_of_firing_modes():
    stats = {"attributes": "b 3, a 4, r 3, s 3, w 3, i 3", "skills": "Firearms 4", "weapons": "Ares Predator"}
    people = [{"name": name, "side": name, **stats} for name in ("Ana", "Bo")]
    bout = Bout(combatant=people, rules="sr6", range="near", options={"mode-sa": "AR -3, DV +2, rounds 3"})
    assert dict(bout.plan("sa Bo").attacks[0].figures) == {"pool": 8, "ar": 10 - 3, "dv": 3 + 2}
    assert "3 shots" in bout.plan("sa Bo").cost


def test_the_manuals_examples():
    page = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    blocks = re.findall(r"```toml\n(.*?)```", page, re.S)
    assert all(
        read_house_rules(block if "rules =" in block else f'rules = "ct-simple"\n{block}').gear for block in blocks
    )

import json
import re
import shlex
from pathlib import Path

import pytest
from table_talk import affray
from typer.testing import CliRunner

from affray.cli import app
from affray.errors import Mistake


def odds(line):
    return CliRunner().invoke(app, ["odds", *shlex.split(line)], catch_exceptions=False).stdout


def test_json_is_the_plain_attack():
    run = affray("odds", "marquis", "klue", "--json")
    found = json.loads(run.stdout)
    assert (found["rules"], found["exact"], found["defense"], found["ammo"]) == ("ct-updated", True, "best", {"1": 1})
    [attack] = found["attacks"]
    assert (attack["target"], attack["dm"], attack["hit"]) == ("Marquis", 4, pytest.approx(33 / 36))
    assert sum(item["value"] for item in attack["modifiers"]) == 4


def test_range_moves_the_target():
    [attack] = json.loads(odds("marquis klue --range medium --action aimed --json"))["attacks"]
    assert {"name": "medium range", "value": -4} in attack["modifiers"]


def test_without_an_action_it_ranks_them():
    shown = odds("marquis klue marq --rules ct-simple")
    assert shown.index("panic Marquis") < shown.index("swing Marquis")
    assert "Defense: best" in shown


def test_sampled_odds_say_so():
    shown = odds("marquis klue --action panic --budget 0")
    assert "Not exact" in shown
    assert "Defense: quick" in shown
    found = json.loads(odds("marquis klue --action panic --budget 0 --json"))
    assert (found["exact"], found["defense"]) == (False, "quick")
    assert found["intervals"]["Marquis"]["down"][0] > 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("marquis klue --action aimed", "Nobody can aim at close range"),
        ("marquis klue --range 400", "cannot attack at very long range"),
        ("marquis klue --range far", "unknown range band"),
        ("marquis kloo", "Use Klue or Marquis"),
        ("marquis klue klue", "their own target"),
        ("marquis klue --action reload", "unknown attack"),
        ("marquis klue --action aimed --rules ct-book", "no aiming"),
        ("marquis klue --defense dodge", "best or quick"),
        ("marquis klue --mode auto", "no automatic fire"),
        ("marquis klue --call high", "Called shots are off"),
        ("marquis klue --weapon Rifle", "unknown weapon"),
        ("marquis klue --split 2,1", "no pool to split"),
        ("marquis klue --budget -1", "from 0 to 600"),
        ("sr6-predators bentene --action wide --split 1,1", "shares come to 2"),
        ("sr6-predators bentene --split lots", "such as 5,4,4"),
        ("sr6-predators bentene --edge lots", "unknown Edge spend"),
    ],
)
def test_mistakes_are_named(line, reason):
    with pytest.raises(Mistake, match=reason):
        odds(line)


def test_a_mistake_exits_2():
    run = affray("odds", "marquis", "klue", "--action", "aimed")
    assert (run.returncode, run.stdout, run.stderr) == (2, "", "affray: marquis: Nobody can aim at close range.\n")


MANUAL = (Path(__file__).parents[2] / "docs" / "odds.md").read_text("utf-8")


def test_the_manuals_python():
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], names)
    assert names["odds"].as_dict()["defense"] == "best"


@pytest.mark.parametrize("line", re.findall(r"^affray odds (.*?)(?:#.*)?$", MANUAL, re.M))
def test_the_manuals_commands(line):
    assert "%" in odds(line) or json.loads(odds(line))["exact"]


def test_the_heading_names_the_house_rules(tmp_path):
    (house := tmp_path / "house.toml").write_text('name = "Thursday rules"\nrules = "ct-simple"')
    assert "Thursday rules" in affray("odds", "marquis", "Klue", "--rules", house).stdout.splitlines()[0]

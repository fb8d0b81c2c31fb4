"""A game from another package: installed into a folder of its own, found by its entry point, and played."""

import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from msgspec.structs import replace
from table_talk import affray

from affray.analysis.matchup import Matchup
from affray.dice.readings import Dice
from affray.engine.actions import Plan
from affray.engine.characters.roster import enlist
from affray.engine.fight import Fight, Stage
from affray.engine.questions import Throw
from affray.ground.line import Line

TOY = Path(__file__).parent / "toy"
MISFITS = {"broken": "no_such_package:Game", "misnamed": "affray_snowballs:Snowballs", "t5": "no_such_package:Game"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel is put together here, since a build backend would have to be fetched."""
    folder = tmp_path_factory.mktemp("toy")
    ((group, games),) = tomllib.loads((TOY / "pyproject.toml").read_text())["project"]["entry-points"].items()
    about = {
        "METADATA": "Metadata-Version: 2.1\nName: affray-snowballs\nVersion: 1.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
        "entry_points.txt": f"[{group}]\n" + "".join(f"{name} = {home}\n" for name, home in (games | MISFITS).items()),
    }
    wheel = folder / "affray_snowballs-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.write(TOY / "affray_snowballs" / "__init__.py", "affray_snowballs/__init__.py")
        for name, text in about.items():
            archive.writestr(f"affray_snowballs-1.0.dist-info/{name}", text)
    offline = ("--no-index", "--no-deps", "--disable-pip-version-check", "--quiet")
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site", wheel], check=True)
    return folder / "site"


@pytest.fixture
def scenario(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setenv("AFFRAY_DATA", str(tmp_path))
    roster = ["Name,Side,Warmth,Aim", "Ana,Hill,1,1", "Bo,Dale,1,0"]
    (tmp_path / "yard.toml").write_text(affray("import", "-", typing=roster).stdout)
    return tmp_path / "yard.toml"


def test_it_is_imported_played_and_resumed(scenario):
    affray("play", scenario, typing=["dice all typed", "lob Bo", "3"])
    run = affray("resume", typing=["lob Ana", "5"])
    assert "Ana: 1/1 to 0/1, out" in run.stdout
    assert "Bo hits Ana: 1 point, out." in run.stdout
    assert "- Ana misses Bo.\n- Bo hits Ana: out.\n" in affray("log", 1).stdout


def test_it_is_simulated_under_house_rules(scenario):
    house = scenario.with_name("house.toml")
    house.write_text('rules = "snowballs"\noptions = {to-hit = 4}')
    told = json.loads(affray("simulate", scenario, "--rules", house, "-n", 3000, "--seed", 1, "--json").stdout)
    # Ana throws first and hits on 3+; Bo hits on 4+.
    assert told["wins"]["Hill"]["p"] == pytest.approx((2 / 3) / (1 - 1 / 3 * 1 / 2), abs=0.03)


def test_it_has_exact_odds_with_no_code_of_its_own(scenario):
    odds = json.loads(affray("odds", scenario, "Ana", "Bo", "--json").stdout)
    assert odds["exact"]
    # 1D + 1 makes 5 on a 4, 5 or 6, and Bo has one point of warmth.
    assert (odds["attacks"][0]["hit"], odds["targets"]["Bo"]["out"]) == pytest.approx((1 / 2, 1 / 2))
    assert odds["targets"]["Bo"]["damage"] == pytest.approx({"0": 1 / 2, "1": 1 / 2})
    assert "lob" in affray("odds", scenario, "Ana").stdout


def test_what_it_leaves_out_is_refused_plainly(scenario):
    lines = ["damage Bo 1", "heal Bo 1", "set Bo condition out", "add Bo", "rest Bo 5 minutes"]
    run = affray("play", scenario, typing=lines)
    assert "Traceback" not in run.stderr
    assert (run.stdout + run.stderr).lower().count("snowballs has no") == len(lines)


def test_a_broken_package_hides_no_other_game(scenario):
    listing = affray("rules").stdout
    for expected in ("A snowball fight", "cannot be loaded", 'with name = "misnamed"', "Traveller5"):
        assert expected in listing


def yard_with(plan_lob, monkeypatch):
    monkeypatch.syspath_prepend(TOY)
    rules = import_module("affray_snowballs").Snowballs()
    rules.verbs = rules.verbs | {"lob": replace(rules.verbs["lob"], plan=plan_lob)}
    fight = Fight(rules=rules, ground=Line(), people={}, stages=[])
    for name, side in (("Ana", "Hill"), ("Bo", "Dale")):
        enlist(fight, {"name": name, "side": side, "warmth": 2, "at": 0})
    return fight


def test_a_stage_with_too_many_dice_to_list_is_sampled(monkeypatch):
    any_six = Dice(14, lambda faces: 6 in faces)

    class Flurry(Stage, frozen=True):
        def run(self, fight, table):
            table.attacked(1, table.throw(Throw(self.who, any_six, "attack")))
            return ()

    fight = yard_with(lambda fight, actor, action: Plan((Flurry(actor.id),)), monkeypatch)
    odds = Matchup(fight, "Ana", "Bo").odds()
    assert not odds.exact
    assert odds.attacks[0].hit == pytest.approx(1 - (5 / 6) ** 14, abs=0.03)


def test_the_guides_steps(monkeypatch):
    guide = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text("utf-8")
    example = {}
    exec(re.search(r"## Steps.*?```python\n(.*?)```", guide, re.S)[1], example)
    fight = yard_with(example["plan_three_lobs"], monkeypatch)
    # Each of three lobs hits on a 5 or a 6, and two hits send him indoors.
    odds = Matchup(fight, "Ana", "Bo").odds()
    assert [attack.hit for attack in odds.attacks] == pytest.approx([1 / 3] * 3)
    assert odds.targets["Bo"].down == pytest.approx(7 / 27)

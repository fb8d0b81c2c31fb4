"""The encounter sheet and the players' cards."""

import re
import tomllib
from html import unescape
from importlib import import_module
from pathlib import Path

import pytest
from table_talk import Game, affray, fight_of
from typer.testing import CliRunner

from affray.cli import app
from affray.desk.paper.attack_tables import alone, bands, weapon_tables
from affray.desk.paper.printing import paper
from affray.engine.characters.roster import enlist
from affray.engine.fight import Fight
from affray.errors import Mistake
from affray.formats.scenario import examples, load
from affray.ground.line import Line
from affray.session.storage.store import Store

ANA = """
[[combatant]]
name = "Ana <i>"
side = "Crew"
role = "pc"
upp = "787777"
skills = "Rifle-2"
weapons = ["Rifle", "Dagger"]
"""
THUGS = """
[[combatant]]
name = "Thug"
side = "Gang"
count = 2
upp = "654777"
weapons = ["Revolver"]
"""


def duel(rules="ct-simple", more=THUGS, head=""):
    return tomllib.loads(f'rules = "{rules}"\n{head}\n{ANA}{more}')


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.partition("<main>")[2])).split())


def throws(fight, weapon):
    tables = weapon_tables(alone(fight.rules, fight.roster()[0]))
    return next({row.name.split()[0]: row.throws for row in table.rows} for table in tables if table.name == weapon)


def test_the_dms_at_each_range():
    found = throws(fight_of(duel()), "Rifle")
    # A rifle is -4, +1, 0, -1 and -3. Rifle-2 and DEX 8 make +3, aiming +2, and panic fire -3.
    assert found["Snapshot"] == tuple(f"2D{dm + 3:+} for 8+" for dm in (-4, 1, 0, -1, -3))
    assert found["Aimed"] == ("", *(f"2D{dm + 5:+} for 8+" for dm in (1, 0, -1, -3)))
    assert found["Panic"] == (*(f"3 \u00d7 2D{dm:+} for 8+" for dm in (-4, 1, 0)), "", "")


def test_a_weapon_that_is_not_in_hand_is_shown_as_drawn():
    # A dagger is +1 and -1, and STR 7 adds nothing.
    swing = throws(fight_of(duel()), "Dagger")["Strike"]
    assert swing == ("2D+1 for 8+", "2D-1 for 8+", "", "", "")


def test_a_card_follows_the_options():
    fight = fight_of(duel(head="options = {aiming-dm = 4}"))
    assert throws(fight, "Rifle")["Aimed"][2] == "2D+7 for 8+"
    assert "aiming-dm 4" in words(paper("cards", fight))


def test_a_card_follows_a_written_rule():
    rule = """[[rule]]
name = "Lucky at a distance"
on = "attack"
when = "range > 100"
dm = "attacker.luck"
"""
    found = throws(fight_of(duel(more=f"counters = {{luck = 2}}{THUGS}{rule}")), "Rifle")
    assert found["Snapshot"] == tuple(f"2D{dm + 3:+} for 8+" for dm in (-4, 1, 0, -1 + 2, -3 + 2))


def test_the_bands_reach_as_far_as_the_game_says():
    extents = [extent for _, extent in bands(load("marquis").rules)]
    assert extents == ["to 1.5 m", "to 5 m", "to 50 m", "to 250 m", "over 250 m"]


@pytest.mark.parametrize("rules", ["ct-simple", "ct-updated", "ct-book", "t5", "megatraveller"])
def test_a_card_is_the_same_whoever_the_opposition_is(rules):
    other = THUGS.replace("Thug", "Duke").replace("Gang", "Court").replace("654", "FFF").replace("Revolver", "Sword")
    other += 'armor = "Battle Dress"\nskills = "Sword-4"\nevading = true\ncover = true\nhidden = true'
    elsewhere = 'title = "The Duke strikes"\nrange = 3\nsurprise = "Court"'
    assert paper("cards", fight_of(duel(rules))) == paper("cards", fight_of(duel(rules, other, elsewhere)))


def test_a_card_leaves_out_what_the_fight_has_done_to_the_throws():
    game = Game(duel()).type("dice all program")
    before = paper("cards", game.fight)
    assert paper("cards", game.type("mod Ana -2 the Duke's curse").fight) == before


def test_wounds_and_spent_shots_are_crossed_out_and_leave_the_attacks():
    game = Game(duel()).type("dice all program", "set Ana stats 587", "set Ana ammo 0", "set Thug 2 stats 154")
    cards = paper("cards", game.fight)
    assert (cards.count('<i class="gone">'), cards.count("<i></i>")) == (2 + 20, 5 + 8 + 7)
    assert "2D+3 for 8+" in cards
    sheet = paper("sheet", game.fight)
    assert (sheet.count('<i class="gone">'), sheet.count("<i></i>")) == (5, 2 * (6 + 5 + 4 + 6) - 5)
    assert words(sheet).count("UPP 654777") == 1  # those who are alike share their figures


@pytest.mark.parametrize("example", examples())
def test_every_example_is_printed(example):
    fight = load(example)
    sheet = paper("sheet", fight)
    assert all(c.name in words(sheet) for c in fight.roster())
    assert sheet.count('<g class="token') == len(fight.roster()) * fight.ground.mapped
    marks = re.findall('class="mark">([^<]*)', sheet)
    assert len(set(marks)) == len(marks)
    if pcs := [c for c in fight.roster() if c.role == "pc"]:
        cards = paper("cards", fight)
        assert cards.count('<table class="attacks">') == len(pcs)
        assert not any(c.name in cards or c.side in words(cards) for c in fight.roster() if c not in pcs)


def test_a_game_from_another_package_has_cards(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "importing" / "toy")
    fight = Fight(rules=import_module("affray_snowballs").Snowballs(), ground=Line(), people={}, stages=[])
    enlist(fight, {"name": "Ana", "side": "Hill", "role": "pc", "warmth": 2, "at": 0})
    assert "Near to 10 m Far over 10 m Lob yes yes" in words(paper("cards", fight))


def test_text_stays_text():
    thugs = THUGS.replace("Thug", "<u>").replace("Gang", "<s>")
    fight = fight_of(duel(more=f"at = [1, 5]{thugs}at = [13, 8]", head='title = "<q>"\nmap = "deck"'))
    for page in (paper("sheet", fight, "<em>"), paper("cards", fight)):
        assert not re.search("Ana <i>|<u>|<u<|<s>|<q>|<em>", page)


def test_notes_are_on_their_owners_paper():
    fight = fight_of(duel(more=f'equipment = "Medkit"{THUGS}notes = "Takes bribes"'))
    cards, sheet = words(paper("cards", fight)), words(paper("sheet", fight))
    assert ("Medkit" in cards, "Takes bribes" in cards, "Takes bribes" in sheet) == (True, False, True)


def run(*arguments):
    CliRunner().invoke(app, ["print", *map(str, arguments)], catch_exceptions=False)


def test_the_command(tmp_path):
    page = tmp_path / "out.html"
    run("starport", page, "--set", "Thug.count=5")
    assert "Thug 5" in page.read_text("utf-8")
    game = Game(duel(), store=Store(tmp_path)).type("dice all program", "set Ana ammo 17")
    affray("print", game.session.id, page, "--cards", "--data", tmp_path)
    assert "Rifle 17/20" in page.read_text("utf-8")


def test_the_commands_mistakes(tmp_path):
    with pytest.raises(Mistake, match=r"must end in \.html"):
        run("starport", tmp_path / "starport.toml")
    with pytest.raises(Mistake, match="nobody here is one"):
        run("starport", tmp_path / "out.html", "--cards", "--set", "role=npc")
    assert not list(tmp_path.iterdir())


def test_the_command_prints_a_campaigns_encounter_with_its_party(tmp_path):
    (tmp_path / "crew.toml").write_text(f'rules = "ct-simple"\n{ANA}')
    (tmp_path / "ambush.toml").write_text(f'title = "Ambush"\nabout = "Behind the crates"\n{THUGS}')
    for line in (
        ("campaign", "new", "Saturday", tmp_path / "crew.toml"),
        ("encounter", "add", tmp_path / "ambush.toml", "--campaign", "Saturday"),
        ("print", "ambush", tmp_path / "out.html", "--campaign", "Saturday"),
    ):
        assert affray(*line, "--data", tmp_path).returncode == 0
    sheet = words((tmp_path / "out.html").read_text("utf-8"))
    assert all(part in sheet for part in ("Behind the crates", "Ana <i>", "Thug 2"))

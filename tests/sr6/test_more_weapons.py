"""Ammunition, thrown blades, bows and whips. Ana has 9 dice and an Uzi: DV 3P, and AR 8 at near range."""

import pytest
from runners import duel, figures, planned, scenario
from table_talk import fight_of

from affray.errors import Illegal, Mistake

ARCHER = {"skills": "Athletics 2 (archery)", "strength": 5}


@pytest.mark.parametrize(
    ("ammo", "throw"),
    [
        ("APDS", "9 dice, 2P, AR 10"),
        ("explosive rounds", "9 dice, 4P, AR 8"),
        ("flechette", "9 dice, 2P, AR 9"),
        ("gel", "9 dice, 3S, AR 8"),
        ("Stick-n-Shock", "9 dice, 2S(e), AR 9"),
    ],
)
def test_ammunition(ammo, throw):
    assert planned(scenario({"weapons": [f"Uzi with {ammo}"]}), "ss bo")[1].attacks[0].throw == throw


def test_own_ammunition_and_grenades():
    setting = scenario({"weapons": ["Uzi with Dragon", "Willy Pete"]})
    setting |= {"ammo": ["Dragon: Explosive, becomes P(fire)"], "grenade": ["Willy Pete: HE, dv 9P(fire), radius 4"]}
    assert planned(setting, "ss bo")[1].attacks[0].throw == "9 dice, 4P(fire), AR 8"
    assert planned(setting, "throw bo")[1].area.rings == ((1, "9P(fire)"), (3, "10P(fire)"), (4, "4P(fire)"))


@pytest.mark.parametrize(
    ("line", "body", "dice", "needs"), [("ss bo", 3, 3, 2), ("ss bo", 12, 12, 4), ("burst bo", 3, 3, 3)]
)
def test_gel_topples_unless_the_likelier_test_is_made(line, body, dice, needs):
    game = duel({"weapons": ["Uzi with gel"]}, {"orders": "never", "body": body})
    game.type(line, "1h", "1h", "3h")
    assert game.prompts[0].dice == dice
    assert not game.reopened().type(f"{needs}h")["Bo"].prone
    assert game.type("undo", f"{needs - 1}h")["Bo"].prone


def test_a_critical_glitch_bursts_a_gun_with_explosive_rounds():
    game = duel({"weapons": ["Uzi with explosive", "Knife"]}).type("ss bo", "0h5", "1h")
    assert ([carried.name for carried in game["Ana"].weapons], game["Ana"].body.physical) == (["Combat Knife"], 3)
    assert len(game.type("undo", "undo", "0h4")["Ana"].weapons) == 2


def test_changing_ammunition():
    game = duel({"weapons": [{"name": "Uzi", "with": "smartgun", "ammo": "gel, APDS", "loaded": 3}]})
    with pytest.raises(Illegal, match="no flechette"):
        game.type("reload flechette")
    assert str(game.type("reload apds")["Ana"].weapons[0]) == "Uzi IV SA 24/24 (APDS)"
    assert str(game.type("set Ana loaded-with flechette")["Ana"].weapons[0]).endswith("(Flechette)")


def test_a_bow_goes_by_its_rating():
    setting = scenario(ARCHER | {"weapons": ["Bow 5"]})
    assert figures(setting, "bo") == [(9, 5, 3)]
    assert planned(setting, "bo")[1].cost == "1 Major and 1 Minor, 1 shot"
    assert figures(scenario(ARCHER | {"weapons": ["Bow 5"], "prone": True}, range="medium"), "bo") == [(5, 2, 3)]
    with pytest.raises(Illegal, match="Strength 6"):
        planned(scenario(ARCHER | {"weapons": ["Bow (Rating 6)"]}), "bo")


def test_a_whip_adds_reaction():
    ana = {"skills": "Exotic Weapons 3", "reaction": 6, "weapons": ["Monowhip"]}
    assert figures(scenario(ana, range="close"), "bo") == [(8, 20, 6)]


def test_a_thrown_blade_is_used_up_and_the_gun_stays_in_hand():
    game = duel({"weapons": ["Uzi", "Shuriken x1"], "skills": "Athletics 3"}).type("throw bo then")
    assert game.prompts[0].dice == 8
    game.type("0h", "set Ana majors 1")
    assert list(map(str, game["Ana"].weapons)) == ["Uzi IV SA 24/24", "Throwing Star x0"]
    with pytest.raises(Illegal, match="no Throwing Star left"):
        game.type("throw bo")


@pytest.mark.parametrize("written", ["Frag x3", "3 Frag Grenades", "3x frag", "Frag (3)", {"name": "Frag", "count": 3}])
def test_a_count_as_people_write_it(written):
    assert str(fight_of(scenario({"weapons": [written]})).roster()[0].weapons[0]) == "Fragmentation Grenade x3"


@pytest.mark.parametrize(
    ("weapon", "reason"),
    [({"name": "Katana", "ammo": "gel"}, "no kinds"), ({"name": "Uzi", "count": 2}, "only grenades")],
)
def test_what_a_weapon_cannot_take(weapon, reason):
    with pytest.raises(Mistake, match=reason):
        fight_of(scenario({"weapons": [weapon]}))

"""Own weapons, armor and body charts, in each game."""

import tomllib

import pytest
from duels import Bout, duel
from table_talk import Game, fight_of

import affray
from affray.ai.tables import QuietTable
from affray.errors import Mistake
from affray.formats.house_rules import read_house_rules, with_gear
from affray.rules import RULE_SETS, rule_set

HEADS = {"rows": [["head"] * 6] * 6}
CANNON = {"name": "Hand Cannon", "like": "Revolver", "dice": 5, "magazine": 2}
HOUSES = {
    "ct-updated": """rules = "ct-updated"
armor = ["Plating: Cloth +2, AV 3, all but the head"]
options = {aiming-dm = 3}
body-chart = {rows = ["ear, head, head, head, head, ear", "chest, chest, chest, chest, chest, chest",
  "torso, torso, torso, torso, torso, torso", "torso, torso, torso, torso, torso, torso",
  "torso, torso, torso, torso, torso, torso", "torso, torso, torso, torso, torso, torso"], zones = {head = ["ear"]}}
[[weapon]]
name = "Popper"
kind = "gun"
dice = "3D"
ranges = [0, 1, -2, "no", "no"]
columns = "2 2 0 -1 2 0 -4"
modes = "single, auto"
burst = 3
magazine = 9
""",
    "megatraveller": """rules = "megatraveller"
weapon = [{name = "Popper", fires-as = "handgun", pen = 5, damage = 4, reach = "medium", rounds = 9}]
armor = [{name = "Plating", av = 3, covers = ["torso", "arms"]}]
""",
    "t5": """rules = "t5"
weapon = [{name = "Popper", range = 3, effects = "Bullet-3 Bang-1", auto = true, ammo-code = "3+", capacity = "low"}]
armor = [{name = "Plating", like = "Ablat", ar = 7}]
""",
    "sr6": """rules = "sr6"
options = {mode-sa = {ar = -3}}
weapon = [{name = "Popper", dv = "4P", ar = "9/9/5/-/-", modes = ["SA"], rounds = 9, specialization = "Pistols"}]
armor = [{name = "Plating", like = "Lined Coat", rating = 5}]
""",
}


@pytest.mark.parametrize("rules", HOUSES)
def test_own_gear_is_fought_with_and_saved_with_the_fight(rules):
    stats = (
        {"attributes": "b 3, a 4, r 3, s 3, w 3, i 3", "skills": "Firearms 4"} if rules == "sr6" else {"upp": "999999"}
    )
    people = [{"name": side, "side": side, "weapons": "popper", "armor": "plating", **stats} for side in ("Ana", "Bo")]
    scenario = tomllib.loads(HOUSES[rules]) | {"combatant": people}
    game = Game(scenario).reopened().type("set Ana armor none", "set Ana armor Plating", "set Ana weapons Popper")
    card = game.fight.rules.card(game.fight, game["Ana"])
    assert "Popper" in card.weapons[0]
    assert "Plating" in card.armor
    assert game.fight.rules.gear == read_house_rules(HOUSES[rules]).rule_set().gear != rule_set(rules)().gear
    fight = fight_of(scenario)
    fight.play_out(QuietTable(1))
    assert any(c.body.condition != "unhurt" for c in fight.roster())


@pytest.mark.parametrize(
    "item",
    [
        "Mine: Cloth +2, AV 3, all but the head",
        "Mine: like cloth+2; av = 3; covers torso, arms and legs",
        {
            "name": "Mine",
            "based on": "Cloth",
            "shift": "+2",
            "AV": "3",
            "covers": "everything except head",
            "column": "",
        },
        {"name": "Mine", "av": 3, "column": "cloth", "shift": 2, "covers": ["torso", "limbs"]},
    ],
)
def test_armor_written_like_diplo_protects_like_diplo(item):
    def fate(armor):
        return affray.Matchup(fight_of(duel(bo={"armor": armor}, armor=[item])), "Ana", "Bo").odds().targets

    assert fate("Mine") == fate("Diplo") != fate("Cloth")


def test_a_weapon_like_another_keeps_its_skill_and_the_rest_of_its_row():
    bout = Bout(ana={"weapons": "hand cannon", "skills": "Revolver-2"}, weapon=CANNON)
    assert bout.modifiers("snapshot Bo walking") == {"skill": 2, "short range": 2}
    # A torso hit: 5D, and +1 for no armor.
    assert bout.do("snapshot Bo", "3 3", "4 3", "1 1 1 1 1", "1").state() == "177 hurt"
    assert str(bout["Ana"].weapons[0]) == "Hand Cannon 1/2"


def test_a_known_name_changes_that_weapon():
    bout = Bout(ana={"weapons": "Submachinegun"}, weapon=["SMG: ranges 0 5 0 no no, burst 6"])
    assert bout.dms("snapshot Bo walking") == [5, 5]
    assert bout.plan("snapshot Bo").cost == "6 shots"


def test_a_burst_keeps_its_own_dms():
    rifle = {"name": "Mine", "like": "Auto Rifle", "ranges": "0 4 0 0 0"}
    bout = Bout(ana={"weapons": "Mine"}, weapon=rifle)
    assert (bout.dms("snapshot Bo single walking"), bout.dms("snapshot Bo auto walking")) == ([4], [0, 0])


def test_a_replacement_body_chart():
    # Every hit is on the head, for 4D + 1, and cloth does not cover it.
    bout = Bout(bo={"armor": "Cloth"}, **{"body-chart": HEADS})
    assert bout.do("snapshot Bo", "4 4", "3 3", "1 1 1 1", "1").state() == "277 hurt"


def test_names_that_look_like_a_bonus_or_an_extension():
    classic = Bout(bo={"armor": "Mk-2"}, ana={"weapons": "M-1"}, armor="Mk-2: Cloth", weapon="M-1: Rifle")
    assert (classic["Bo"].armor[0].shift, classic["Ana"].weapons[0].dm) == (0, 0)
    t5 = Bout("t5", ana={"weapons": "Colt Auto"}, weapon="Colt Auto: Pistol, range 3")
    assert (t5["Ana"].weapons[0].weapon.range, t5["Ana"].weapons[0].weapon.auto) == (3, False)


@pytest.mark.parametrize(
    ("rules", "kind", "item", "cause"),
    [
        ("ct-simple", "weapon", {"name": "Zap"}, "give its kind, dice, ranges and columns"),
        ("ct-simple", "weapon", {"name": "Zap", "like": "Rifel"}, 'Did you mean "Rifle"'),
        ("ct-simple", "weapon", {"name": "Zap", "like": "Rifle", "dise": 4}, 'Did you mean "dice"'),
        ("ct-simple", "weapon", "Zap: Rifle, dice 21", "Zap: dice: expected a whole number from 1 to 20"),
        ("ct-simple", "weapon", "Zap: Rifle, ranges 1 2 3", "give 5 numbers"),
        ("ct-simple", "weapon", "Zap: Sword, magazine 3", "only a gun has magazine"),
        ("ct-simple", "weapon", "Zap: SMG, magazine 3", "too small for a burst"),
        ("ct-simple", "weapon", "Smith and Wesson: Revolver", '"and"'),
        ("ct-simple", "armor", "Hat: Mesh, the hed", 'Did you mean "head"'),
        ("ct-simple", "body-chart", {"rows": [["head"] * 6] * 5}, "six rows of six"),
        ("ct-simple", "body-chart", {"rows": [["tail"] * 6] * 6}, 'which zone "tail"'),
        ("megatraveller", "weapon", "Zap: Revolver, reach distant", "reaches only to very long"),
        ("t5", "weapon", "Zap: Pistol, effects Bulet-2", 'Did you mean "Bullet"'),
        ("t5", "body-chart", HEADS, "t5 has no such thing"),
        ("sr6", "weapon", "Zap: Katana, modes SA", "both its modes and its rounds"),
        ("sr6", "weapon", "Zap: Katana, dv 4", "like 3P"),
    ],
)
def test_mistakes(rules, kind, item, cause):
    with pytest.raises(Mistake, match=cause):
        with_gear(rule_set(rules)(), ((kind, item),))


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_form_left_blank_copies_any_model(name):
    rules = rule_set(name)()
    for kind in rules.gear_kinds():
        for model in kind.models:
            form = {"name": "Copy", "like": model} | {field.name: "" for field in kind.fields}
            (added,) = (k for k in with_gear(rules, ((kind.name, form),)).gear_kinds() if k.name == kind.name)
            assert added.models == [*kind.models, "Copy"]

"""The worked examples of the Nighthawks wiki, with the arithmetic put right where the rule page says so."""

import pytest
from runners import KITTED, figures, planned, scenario
from table_talk import Game, affray

from affray.formats.scenario import read_scenario

MOSSBERG = {"name": "Mossberg CMDT", "with": KITTED}
P93 = {"agility": 7, "skills": "Firearms 5", "weapons": [{"name": "FN P93 Praetor", "with": KITTED}]}
STEYR = {"agility": 3, "skills": "Firearms 2", "weapons": ["Steyr TMP with laser sight"]}
THREE = {"count": 3}


@pytest.mark.parametrize(
    ("weapon", "band", "line", "expected"),
    [
        ("Defiance T-250", "near", "ss bo1", [(9, 10, 4)]),
        ("Defiance T-250", "medium", "sa bo1", [(9, 5, 5)]),
        ("Mossberg CMDT", "near", "burst bo1", [(9, 7, 6)]),
        (MOSSBERG, "near", "burst bo1", [(10, 12, 6)]),
        ("Mossberg CMDT", "near", "wide bo1 bo2", [(5, 7, 5), (4, 7, 5)]),
        (MOSSBERG, "near", "wide bo1 bo2", [(5, 12, 5), (5, 12, 5)]),
    ],
)
def test_cammys_shotguns(weapon, band, line, expected):
    assert figures(scenario({"weapons": [weapon]}, THREE, band), line) == expected


def test_anticipation_gives_each_target_of_a_wide_burst_the_whole_pool():
    setting = scenario({"weapons": [MOSSBERG], "edge": 4}, THREE)
    assert figures(setting, "wide bo1 bo2 anticipation") == [(10, 12, 5)] * 2


@pytest.mark.parametrize(
    ("ana", "line", "pools", "ar", "dv"),
    [
        (STEYR, "fa bo1 bo2 bo3 3/1/1", [3, 1, 1], 3, 2),
        (STEYR, "fa bo1 2,2,1", [2, 2, 1], 3, 2),
        (STEYR, "fa bo1 x3", [2, 2, 1], 3, 2),
        (P93, "fa bos", [5, 4, 4], 8, 4),
        (P93, "fa Bo 1 7/3/3", [7, 3, 3], 8, 4),
    ],
)
def test_full_auto(ana, line, pools, ar, dv):
    assert figures(scenario(ana, THREE), line) == [(pool, ar, dv) for pool in pools]


def test_recoil_gear_on_full_auto():
    assert figures(scenario(P93, **{"recoil-gear-on-full-auto": "on"}), "fa bo") == [(13, 11, 4)]


def test_two_predators_die_by_die(tmp_path):
    typing = [
        "6 6",
        "dice gangers typed",
        "burst Ganger 1, Ganger 2 both 10/5",
        "4,5,2,6,4,2,4,2,5,6 1,1,1,4,5",
        "plus",
        "5 6 1 2 2 3 3 4  5 5 6 1 2 3 4 4",
        "5 2 3",
    ]
    played = affray("play", "sr6-predators", "--data", tmp_path, "--seed", 1, typing=typing)
    assert (played.returncode, played.stderr) == (0, "")
    said = " ".join(played.stdout.split())
    for expected in (
        "Pool of 15",
        "At Ganger 1, 10 dice, 5P, AR 10",
        "At Ganger 2, 5 dice, 5P, AR 10",
        "It takes 1 Major and 1 Minor (several attacks), 8 shots.",
        "Bentene gains 1 Edge for AR 10 against DR 5, and has 4.",
        "[4 5 2 6 4 2 4 2 5 6] 4 hits",
        "[1 1 1 4 5] 1 hit and a GLITCH",
        "Bentene has 4 Edge to spend on the attack on Ganger 1 (main hand): 4 hits Type",
        "spends 2 Edge to add 1 to a 4, leaving 2. Bentene now has 5 hits.",
        "Ganger 1 throws 8 dice",
        "5 against 2: 5P + 3 net hits = 8P.",
        "Bentene misses Ganger 2 (off hand), 1 against 3.",
        "[5 2 3] 1 hit, so 7P gets through",
        "Ganger 1: 0/10 to 7/10, hurt. Ganger 1 is at -2 for wounds.",
        "Ganger 1 gives up",
        "BF 11/15, BF 11/15",
    ):
        assert expected in said
        said = said[said.index(expected) :]
    assert played.stdout.count("gains 1 Edge") == 1


def test_two_predators_with_anticipation():
    # His third point of Edge and the one that the attack earns pay for it.
    attacks = figures(read_scenario("sr6-predators"), "burst g1 g2 both anticipation", "Bentene")
    assert attacks == [(15, 10, 5), (8, 10, 5)]


def nightwing():
    game = Game(read_scenario("sr6-nightwing")).type("3 3 3 3")
    assert (game["Nightwing"].initiative, game["Nightwing"].majors, game["Nightwing"].minors) == (25, 1, 5)
    return game


def test_nightwing_and_the_pack():
    setting = read_scenario("sr6-nightwing")
    assert figures(setting, "swing gangers both", "Nightwing") == [(2, 10, 5), (1, 10, 5)] * 6
    assert planned(setting, "swing gangers both", "Nightwing")[1].cost == "1 Major and 5 Minors"
    game = nightwing().type("dice gangers typed", "swing gangers both", "set gangers edge +1")
    assert game.log.count("gains 1 Edge for AR 10 against DR 5") == 1
    assert (game["Nightwing"].edge.points, game["Ganger 4"].edge.points) == (6, 4)
    game.type("55 5" + " 52 6" * 5, "none")
    assert [prompt.dice for prompt in game.prompts] == [9] * 12
    game.type("orders gangers never", "1h" + " 3h" * 11)
    assert game.asking == "Ganger 1 throws 3 dice for the soak of 6S(e)"
    assert "Ganger 1: zapped through round 2" in game.type("0h").log


def test_twelve_attacks_take_three_entries():
    game = nightwing().type("swing gangers both", "56 5 " * 6, "")
    assert game.acting != "Nightwing"
    assert game.log.count("Nightwing hits") + game.log.count("Nightwing misses") == 12


def test_twelve_attacks_take_five_entries_when_the_gangers_dice_are_typed_too():
    game = nightwing().type("dice gangers typed", "set gangers edge 0")
    game.type("swing gangers both", "56 5 " * 6, "", "0h " * 12, "3h " * 12)
    assert game.acting == "Leader"
    assert [game.state(f"Ganger {n}") for n in range(1, 7)] == ["7/10 hurt"] * 6


def test_nightwing_and_the_leader():
    game = nightwing().type("dice leader typed", "orders leader defense ask", "swing leader both")
    assert [prompt.dice for prompt in game.prompts] == [9, 9]
    assert "AR 10" in game.log
    assert "gains" not in game.log
    assert game["Nightwing"].minors == 5
    game.type("3h 3h", "none", "block")
    assert [prompt.dice for prompt in game.prompts] == [11, 11]
    game.type("2h 3h", "misses on 1")
    assert game.prompts[0].dice == 9
    game.type("4h")
    assert game["Leader"].edge.points == 0
    assert game.asking == "Leader throws 4 dice for the soak of 5S(e)"
    game.type("4h", "swing leader both")
    assert "Nightwing trades 4 Minors for a Major." in game.log
    assert game["Nightwing"].minors == 1

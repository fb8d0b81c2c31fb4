"""Firing modes, several attacks, and what they cost."""

import pytest
from runners import KITTED, duel, figures, planned, scenario

from affray.errors import Mistake

ALPHA = {"weapons": [{"name": "Ares Alpha", "high-velocity": True}], "initiative-dice": 3}
PAIR = {"weapons": ["Predator", "Predator"], "initiative-dice": 4}
KNIVES = {"weapons": ["Knife", "Knife"], "skills": "Close Combat 4", "initiative-dice": 4}
TWO = {"count": 2}


@pytest.mark.parametrize(
    ("line", "rounds", "ar", "dv", "minors"),
    [
        ("ss bo1", 1, 10, 4, 0),
        ("sa bo1", 2, 9, 5, 0),
        ("burst bo1", 4, 6, 6, 1),
        ("hv-burst bo1", 8, 4, 8, 1),
        ("wide bos", 4, 6, 5, 2),
        ("hv-wide bos", 8, 4, 6, 2),
        ("fa bos", 10, 4, 4, 1),
        ("hv-fa bos", 15, 3, 4, 1),
    ],
)
def test_each_mode_spends_its_own_rounds_and_throws_what_it_previews(line, rounds, ar, dv, minors):
    previewed = figures(scenario(ALPHA, TWO), line)
    assert {attack[1:] for attack in previewed} == {(ar, dv)}
    game = duel(ALPHA, TWO).type(line)
    assert [prompt.dice for prompt in game.prompts] == [attack[0] for attack in previewed]
    assert (game["Ana"].weapons[0].magazine.loaded, game["Ana"].minors) == (42 - rounds, 4 - minors)


def test_core_firing_modes():
    setting = scenario({"weapons": [{"name": "Uzi", "mode": "BF"}]}, TWO, **{"firing-modes": "core"})
    assert figures(setting, "sa bo1") == [(9, 6, 4)]
    assert figures(setting, "wide bos") == [(5, 6, 4), (4, 6, 4)]
    assert planned(setting, "wide bos")[1].cost == "1 Major, 4 shots"


def test_recoil_gear_stops_at_no_penalty_and_a_laser_adds_nothing_to_a_smartgun():
    assert figures(scenario({"weapons": [{"name": "Uzi", "with": [*KITTED, "laser"]}]}), "sa bo") == [(10, 10, 4)]


@pytest.mark.parametrize(
    ("gap", "fittings", "dvs", "rounds"),
    [(1, [], [6, 6], 8), (2.5, [], [6, 5], 8), (4, [], [6, 4], 8), (5, ["smartgun"], [5, 4], 4), (7, [], [4, 4], 8)],
)
def test_walking_fire(gap, fittings, dvs, rounds):
    ana = ALPHA | {"weapons": [{"name": "Ares Alpha", "with": ["hv", *fittings]}]}
    game = duel(ana, TWO, **{"walking-fire": "on"}).type(f"set Bo 2 at {20 + gap}", "hv-wide bos")
    assert [strike.dv.boxes for strike in game.fight.stages[-1].strikes] == dvs
    assert game["Ana"].weapons[0].magazine.loaded == 42 - rounds


def test_a_gap_can_be_too_wide():
    with pytest.raises(Mistake, match="too far to walk"):
        duel(ALPHA, TWO, **{"walking-fire": "on"}).type("set Bo 2 at 24", "wide bos")


@pytest.mark.parametrize(
    ("ana", "band", "line", "reason"),
    [
        ({}, "far", "sa bo1", "does not reach Bo 1, at far range"),
        ({}, "near", "swing bo1", "does not reach"),
        ({}, "near", "hv-fa bo1", "high-velocity"),
        ({"weapons": ["Streetline"]}, "near", "sa bo1", "fires only SS"),
        ({"weapons": [{"name": "Uzi", "loaded": 9}]}, "near", "fa bo1", "has 9 shots, and that takes 10"),
        ({}, "near", "sa bos", "one target"),
        ({}, "near", "wide bo1", "two targets"),
        ({}, "near", "wide bo1 bo1", "again"),
        ({}, "near", "wide bos 5/5", "come to 10, and the pool is 9"),
        ({}, "near", "wide bos 9/0", "at least one die"),
        ({"agility": 9}, "near", "fa bo1 x11", "10 attacks at most"),
        ({"edge": 7}, "near", "fa bos anticipation", "Anticipation is for"),
        (KNIVES | {"edge": 7}, "close", "swing bos anticipation", "Anticipation is for"),
        ({"edge": 3}, "near", "wide bos anticipation", "takes 4 Edge"),
        (PAIR | {"edge": 7}, "near", "sa bo1 off-hand boost", "off hand cannot"),
        ({"weapons": ["AK-97", "Predator"]}, "near", "sa bo1 both", "two one-handed"),
        ({}, "near", "wide bos aimed", "1 Major and 3 Minors .*has 1 Major and 2 Minors left"),
    ],
)
def test_refusals_say_why(ana, band, line, reason):
    with pytest.raises(Mistake, match=reason):
        planned(scenario(ana, TWO, band), line)


@pytest.mark.parametrize(
    ("ana", "line", "pools", "cost"),
    [
        (KNIVES, "swing bos", [5, 4], "1 Major and 1 Minor"),
        (KNIVES, "swing bo1 both", [5, 4], "1 Major and 1 Minor"),
        (KNIVES, "swing bos both 6/3", [3, 3, 2, 1], "1 Major and 3 Minors"),
        (KNIVES, "swing bos alternate", [5, 4], "1 Major and 1 Minor"),
        (KNIVES | {"qualities": "Ambidextrous"}, "swing bos both 1/2/3/3", [1, 2, 3, 3], "1 Major and 1 Minor"),
        (PAIR | {"qualities": "Ambidextrous"}, "sa bo1 both", [5, 4], "1 Major, 4 shots"),
        # Firearms 4 and no Close Combat average 2; the knife has to be drawn.
        ({"weapons": ["Predator", "Knife"]}, "sa bo1 both", [4, 3], "1 Major and 2 Minors, 2 shots"),
        (
            PAIR | {"weapons": ["Predator", "Uzi"], "skills": "Firearms 4 (Pistols +3)", "two-weapons": True},
            "ss bos both",
            [6, 5],
            "1 Major and 1 Minor, 2 shots",
        ),
    ],
)
def test_several_attacks(ana, line, pools, cost):
    plan = planned(scenario(ana, TWO, "close"), line)[1]
    assert ([dict(attack.figures)["pool"] for attack in plan.attacks], plan.cost) == (pools, cost)


def test_melee_adds_strength_once():
    setting = scenario({"weapons": ["Katana"], "strength": 5, "qualities": "Critical Strike 2"}, range="close")
    assert figures(setting, "swing bo") == [(5, 15, 6)]
    assert figures(setting, "swing bo unarmed") == [(5, 8, 4)]


def test_aim_called_shots_and_cover():
    assert figures(scenario(), "ss bo aimed called") == [(6, 8, 5)]
    game = duel({"cover": "IV", "edge": 1, "weapons": ["Warhawk"]}, {"cover": True}).type("aim", "ss bo")
    assert (game.prompts[0].dice, game["Ana"].minors, game["Ana"].edge.points) == (8, 0, 1)
    assert game.type("1h").prompts[0].dice == 8


def test_a_group_attacks_with_one_throw():
    game = duel(bo={"count": 5, "role": "grunt", "weapons": ["Colt"]}).type("done", "ss ana together")
    (strike,) = game.fight.stages[-1].strikes
    assert (strike.pool, strike.ar) == (3 + 2, 8 + 4)
    assert [game[f"Bo {n}"].weapons[0].magazine.loaded for n in range(1, 6)] == [10] * 5
    assert game.type("0h", "orders bos never").fight.round == 2


def test_actions_are_traded_and_come_back_each_round():
    game = duel().type("move", "aim", "cover III")
    assert "trades a Major for a Minor" in game.log
    assert (game.acting, game["Ana"].place, game["Ana"].cover) == ("Bo", 10, 3)
    game.type("done")
    assert (game.acting, game["Ana"].majors, game["Ana"].minors) == ("Ana", 1, 2)


def test_an_attack_ends_the_turn_unless_more_is_to_follow():
    assert duel().type("ss bo", "0h").acting == "Bo"
    game = duel().type("ss bo then", "0h", "move away 4m")
    assert (game.acting, game["Ana"].place) == ("Ana", -4)
    assert "has moved" in game.offer("move").refusal


def test_reloading_and_changing_mode_are_cheaper_with_a_smartgun():
    smart = duel({"weapons": [{"name": "Uzi", "with": "smartgun", "loaded": 0, "spare": 5}]}).type("reload", "mode fa")
    assert (str(smart["Ana"].weapons[0]), smart["Ana"].majors, smart["Ana"].minors) == ("Uzi IV FA 5/24 +0", 1, 1)
    plain = duel({"weapons": [{"name": "Uzi", "loaded": 0}]}).type("mode burst", "reload")
    assert (str(plain["Ana"].weapons[0]), plain["Ana"].majors, plain["Ana"].minors) == ("Uzi IV BF 24/24", 0, 1)


def test_the_usual_attack_follows_the_setting_and_the_magazine():
    def cost(**gun):
        return planned(scenario({"weapons": [{"name": "Uzi", **gun}]}), "bo")[1].cost

    assert (cost(), cost(mode="FA"), cost(loaded=1)) == ("1 Major, 2 shots", "1 Major, 10 shots", "1 Major, 1 shot")


def test_naming_a_weapon_draws_it():
    game = duel({"weapons": ["Uzi", "Colt"]}).type("sa bo colt")
    assert [str(carried) for carried in game["Ana"].weapons] == ["Colt America L36 SA 9/11", "Uzi IV SA 24/24"]
    assert game["Ana"].minors == 1


def test_someone_with_a_gun_swings_what_is_in_the_other_hand():
    ana = {"weapons": ["Uzi", "Knife"]}
    assert figures(scenario(ana, range="close"), "swing bo") == [(5, 6, 2)]
    assert figures(scenario(ana | {"two-weapons": True}, range="close"), "swing bo") == [(5, 11, 3)]

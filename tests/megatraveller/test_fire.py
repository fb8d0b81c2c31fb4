"""Direct fire and hand to hand: what is needed, and what is used."""

import pytest
from mega_talk import duel, person

from affray.errors import Illegal, Mistake

BANDS = ("close", "short", "medium", "long", "very long", "distant")


def throws(game):
    """Each open attack as (target, DM, number needed)."""
    parts = (prompt.text.split(" on ")[1].replace(": 2D", " ").split() for prompt in game.prompts)
    return [(name, int(dm), int(need.rstrip("+"))) for name, dm, _, need, *_ in parts]


def loaded(game):
    return game["Ana"].weapons[0].magazine.loaded


@pytest.mark.parametrize(
    ("gun", "needs"),
    [
        ("Body Pistol", (3, 7, 11)),
        ("Revolver", (3, 7, 11, 15)),
        ("Carbine", (7, 7, 11, 11, 15)),
        ("Laser Rifle", (7, 7, 11, 11, 15, 19)),
        ("Gauss Rifle", (7, 7, 7, 11, 15, 19)),
    ],
)
def test_the_range_table(gun, needs):
    for band, need in zip(BANDS, needs, strict=False):
        assert throws(duel({"weapons": gun}, range=band).type("Bo")) == [("Bo", 1, need)]
    with pytest.raises(Illegal, match="reaches only"):
        duel({"weapons": gun}, range=(*BANDS, 5001)[len(needs)]).type("Bo")


@pytest.mark.parametrize(
    ("band", "speed", "evading", "dm"),
    [
        ("short", 2, False, -2),
        ("short", 2, True, -4),
        ("medium", 1, False, 0),
        ("medium", 1, True, -1),
        ("long", 2, True, -1),
        ("very long", 5, True, -1),
        ("distant", 9, True, 0),
    ],
)
def test_a_share_of_the_targets_speed(band, speed, evading, dm):
    game = duel({"weapons": "Laser Rifle"}, {"speed": speed, "evading": evading}, range=band).type("Bo")
    assert throws(game)[0][1] == 1 + dm


@pytest.mark.parametrize(
    ("lines", "dm"), [(["Bo walking"], 0), (["Bo running"], -1), (["walk", "Bo"], 0), (["run", "Bo"], -1)]
)
def test_the_firers_speed_counts_whether_the_move_comes_first_or_last(lines, dm):
    assert throws(duel({"weapons": "Rifle"}).type(*lines))[0][1] == dm


def test_a_move_after_firing_is_no_faster_than_declared():
    game = duel({"weapons": "Rifle"}, range=40).type("Bo walking", "1 1")
    with pytest.raises(Illegal, match="at a walk"):
        game.type("run Bo")
    assert (game.type("walk Bo")["Ana"].place, game.acting) == (15, "Bo")
    assert duel({"weapons": "Rifle"}, range=40).type("Bo running", "1 1", "run Bo")["Ana"].place == 30
    assert duel({"weapons": "Rifle"}).type("Bo", "1 1").acting == "Bo"


def test_evading_takes_the_place_of_the_attack():
    game = duel({}, {"weapons": "Rifle"}).type("run evading", "Ana")
    assert throws(game) == [("Ana", -3, 7)]


@pytest.mark.parametrize("skills", ["Rifle-2", "Combat Rifleman-2", "Rifle-1 Cbt Rifleman-2"])
def test_skill_is_the_weapons_or_its_groups(skills):
    assert throws(duel({"weapons": "Rifle", "upp": "7A7777", "skills": skills}).type("Bo"))[0][1] == 4


def test_each_hindrance_is_a_level_harder_up_to_impossible():
    ana = {"weapons": "Rifle", "untrained": True}
    assert throws(duel(ana).type("Bo"))[0][2] == 11
    assert throws(duel(ana, {"cover": True}).type("Bo"))[0][2] == 15
    game = duel(ana, {"cover": True, "tiny": True})
    with pytest.raises(Illegal, match="harder than Impossible"):
        game.type("rapid Bo")
    assert throws(game.type("Bo"))[0][2] == 19
    assert throws(duel({"weapons": "Rifle"}, darkness=True).type("Bo"))[0][2] == 11


def test_the_dm_stays_within_8_and_a_natural_2_fails():
    game = duel({"weapons": "Rifle", "skills": "Rifle-9"}).type("Bo")
    assert throws(game)[0][1] == 8
    assert throws(game.type("dm -1"))[0][1] == 8
    assert throws(game.type("dm -2"))[0][1] == 7
    assert "a miss on a natural 2" in game.type("1 1").log
    assert throws(duel({"weapons": "Rifle"}).type("Bo -20"))[0][1] == -8


@pytest.mark.parametrize(
    ("gun", "rounds", "attacks", "left"),
    [("ACR", 20, 3, 16), ("SMG", 30, 4, 20), ("SMG", 9, 3, 5), ("ACR", 4, 3, 0)],
)
def test_autofire_is_what_the_magazine_pays_for(gun, rounds, attacks, left):
    game = duel({"weapons": [{"name": gun, "loaded": rounds}]}).type("autofire Bo")
    assert (len(game.prompts), loaded(game)) == (attacks, left)


@pytest.mark.parametrize(
    ("weapon", "line", "reason"),
    [
        ({"name": "ACR", "loaded": 3}, "autofire Bo", "3 shots, and this takes 4"),
        ({"name": "ACR", "loaded": 0}, "snapshot Bo", "empty"),
        ({"name": "ACR", "loaded": 1}, "rapid Bo Cy", "1 shot, and this takes 2"),
        ({"name": "ACR", "loaded": 1, "spare": 0}, "reload", "no spare"),
        ({"name": "Rifle"}, "autofire Bo", "no autofire"),
        ({"name": "Rifle"}, "rapid Bo Bo", "each target once"),
        ({"name": "Rifle"}, "rapid Bo Di", "45 degrees"),
        ({"name": "Sword"}, "snapshot Bo", "no gun"),
        ({"name": "Sword"}, "swing Bo", "close range"),
    ],
)
def test_refusals_give_the_reason(weapon, line, reason):
    with pytest.raises(Illegal, match=reason):
        duel({"weapons": [weapon]}, {}, person("Cy", "Blue"), person("Di", "Blue", at=-9)).type(line)


def test_autofire_goes_to_enemies_beside_the_target_and_never_to_friends():
    others = person("Cy", "Blue", group="door"), person("Al", "Red", group="door", at=4), person("Di", "Blue")
    game = duel({"weapons": "SMG"}, {"group": "door"}, *others)
    for line, targets in (("", "Bo Cy Bo Bo"), ("alone", "Bo Bo Bo Bo"), ("beside Di Cy", "Bo Di Cy Bo")):
        assert [name for name, *_ in throws(game.type(f"autofire Bo {line}"))] == targets.split()
        game.type("undo")


def test_rapid_fire_empties_the_gun_and_reloading_takes_a_turn():
    game = duel({"weapons": [{"name": "Rifle", "spare": 5}]}, {}, person("Cy", "Blue")).type("rapid Bo Cy")
    assert (throws(game), loaded(game)) == ([("Bo", 1, 11), ("Cy", 1, 11)], 0)
    game.type("1 1 1 1", "done", "done", "walk")
    with pytest.raises(Illegal, match="whole turn"):
        game.type("reload")
    assert (loaded(game.type("undo", "reload")), game.acting) == (5, "Bo")


@pytest.mark.parametrize(
    ("bo", "dm"),
    [
        ({"weapons": "Sword", "skills": "Sword-1"}, 4 - 1 - 3),
        ({"weapons": "Club", "skills": "Brawling-2"}, 4 - 2),
        ({"weapons": "Rifle", "skills": "Rifle-3", "cover": True, "speed": 2}, 4 - 1),
        ({"weapons": "Sword", "skills": "Sword-1", "taken": 3}, 4),
    ],
)
def test_hand_to_hand(bo, dm):
    ana = {"weapons": "Cutlass", "skills": "Cutlass-2", "upp": "A77777"}
    assert throws(duel(ana, bo, person("Cy", "Blue"), range="close", party_morale="off").type("Bo")) == [("Bo", dm, 7)]


def test_a_runner_cannot_fight_hand_to_hand():
    with pytest.raises(Illegal, match="runner"):
        duel().type("run Bo", "swing Bo")
    assert throws(duel().type("walk Bo", "swing Bo")) == [("Bo", 0, 7)]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"weapons": "Gaus Rifle"}, 'Did you mean "Gauss Rifle"'),
        ({"weapons": [{"name": "Rifle", "loaded": 21}]}, "holds 20"),
        ({"weapons": [{"name": "Sword", "loaded": 1}]}, "no ammo"),
        ({"weapons": [{"loaded": 1}]}, "needs its name"),
        ({"taken": 9}, "from 0 to 8"),
    ],
)
def test_mistakes_in_a_scenario(fields, message):
    with pytest.raises(Mistake, match=message):
        duel(fields)

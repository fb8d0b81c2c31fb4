import pytest

from affray.errors import Illegal


def spent(duel, line, faces, skill=3, name="SMG", **gun):
    ana = {"skills": f"Fighter-{skill}", "weapons": [{"name": name, "magazines": 9, **gun}]}
    game = duel(ana, {"armor": "Battle Dress"}).type(line)
    game.type(faces + "2" * (game.prompts[0].dice - 2))
    return 9 - game["Ana"].in_hand.magazines


@pytest.mark.parametrize(
    ("line", "faces", "gun", "magazines"),
    [
        ("autofire", "45", {}, 0),
        ("aimed", "66", {"skill": 0}, 1),
        ("snap", "33", {"skill": 0}, 3),
        ("autofire", "55", {"skill": 3}, 2),
        ("autofire", "22", {"skill": 3}, 1),
        ("autofire", "66", {"skill": 1, "capacity": "high"}, 3),
        ("autofire", "66", {"skill": 1, "capacity": 3}, 2),
        ("aimed", "66", {"capacity": "high"}, 1),
        ("aimed", "44", {"capacity": "low"}, 4),
        ("snap", "55", {"capacity": "low"}, 5),
        ("suppress", "55", {}, 2),
    ],
)
def test_doubles_empty_magazines(duel, line, faces, gun, magazines):
    assert spent(duel, line, faces, **gun) == magazines


@pytest.mark.parametrize(("code", "magazines"), [("M=3+", [1, 2, 0, 0, 0, 0]), ("M=6", [1, 2, 3, 4, 5, 0])])
def test_an_ammo_code_ignores_some_doubles(duel, code, magazines):
    assert [spent(duel, "snap", str(face) * 2, 0, f"SMG {code}") for face in range(1, 7)] == magazines


def test_only_the_first_two_dice_are_ammo_dice_and_all_count_for_the_task(duel):
    game = duel().type("autofire Bo")
    assert game.prompts[0].colors == ("ammo", "ammo", "")
    assert "= 17 for 16-, a miss" in game.type("5 6 6").log
    assert game["Ana"].in_hand.magazines == 4


def test_a_task_of_one_die_adds_a_second_for_ammunition(duel):
    game = duel(range="vshort").type("aimed Bo -11", "6 6")
    assert "= 6 for 6-, a hit" in game.log
    assert game["Ana"].in_hand.magazines == 3


def test_the_attack_that_empties_the_gun_is_resolved(duel):
    game = duel({"weapons": [{"name": "SMG", "magazines": 1}]}).type("autofire Bo", "6 6 1", "=5", "done")
    assert game["Bo"].body.condition == "hurt"
    with pytest.raises(Illegal, match="out of ammunition"):
        game.type("aimed Bo")
    assert game.type("set Ana magazines 2").offer("aimed").refusal == ""


def test_without_ammo_dice_nothing_is_spent(duel):
    game = duel(options={"ammo-dice": "off"}).type("autofire Bo", "6 6 6")
    assert game["Ana"].in_hand.magazines == 4

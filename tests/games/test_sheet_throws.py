"""Throws by the names on a sheet, in every game."""

import pytest
from duels import duel, in_order
from table_talk import Game

from affray.errors import Mistake
from affray.session.views.view import log

DOC = {"upp": "7A89C5", "current": "7A5", "skills": "Medical-2 Vacc Suit-1 Jack-o-T-1 Pilot-3", "role": "pc"}
RUNNER = {"body": 4, "agility": 3, "reaction": 3, "strength": 3, "willpower": 3, "intuition": 2}


def travellers(rules="ct-simple", **more):
    scenario = in_order(duel(rules, ana=DOC | {"weapons": []} | more.pop("ana", {}), **more))
    return Game(scenario | {"options": {}})


def runners(**mage):
    people = [
        {"name": "Mage", "side": "Crew", "role": "pc", "skills": "Sorcery 5", "attributes": RUNNER | {"magic": 6}}
        | mage,
        {"name": "Guard", "side": "Guards", "count": 2, "attributes": RUNNER},
    ]
    return Game({"rules": "sr6", "combatant": [{"dice": "typed", **c} for c in people]})


@pytest.mark.parametrize(
    ("rules", "line", "asked"),
    [
        ("ct-simple", "Medical 8+", "Medical 2: 2D+2 for 8+): 72.2% chance"),  # 26 of 36 make 6
        ("ct-book", "medic -1 for 8+", "Medical 2, DM -1: 2D+1 for 8+): 58.3%"),
        ("ct-updated", "END", "END 5: 2D for 5-): 27.8%"),  # wounded from 8
        ("ct-simple", "endurance+2 3D", "END 5, DM +2: 3D for 7-): 16.2%"),  # 35 of 216
        ("ct-simple", "Vacc Suit + DEX 18+ patch it", "patch it (Vacc Suit 1 + DEX 10: 2D+11 for 18+)"),
        ("ct-simple", "Jack-o-T 8+", "2D+1 for 8+"),
        ("ct-simple", "Streetwise 8+", "Streetwise 0: 2D for 8+"),
        ("megatraveller", "Medical+EDU difficult", "Medical 2 + EDU DM 2: 2D+4 for 11+): 58.3%"),
        ("megatraveller", "Medical simple", "97.2%"),  # a natural 2 fails
        ("megatraveller", "END", "2D for 5-"),
        ("t5", "Medical+INT", "2D for 11-"),
        ("t5", "Medical+INT difficult", "This Is Hard: 4D for 11-"),
        ("t5", "END", "2D for 5-"),
        ("t5", "Medical 8+", "2D+2 for 8+"),
    ],
)
def test_the_sheet_gives_the_throw_and_its_chance(rules, line, asked):
    assert asked in travellers(rules).type(f"roll Ana {line}").reopened().asking


@pytest.mark.parametrize(
    "line",
    [
        "Ana Medcal 8+",
        "Ana DEX+Medcal 8+",
        "Ana Medical-2 8+",
        "Medical 8+",
        "Ana END+END",
        "Ana Medical 8",
        "Ana END 7-",
    ],
)
def test_a_doubtful_throw_is_refused(line):
    with pytest.raises(Mistake):
        travellers().type(f"roll {line}")


def test_a_name_that_is_also_a_skill():
    game = travellers(more=[{"name": "Pilot"}])
    assert "Pilot 3: 2D+3" in game.type("roll Ana Pilot 8+").asking
    assert len(game.type("undo", "roll Ana Pilot 2D").prompts) == 2
    assert "Pilot throws 2D" in game.type("undo", "roll Pilot END").asking


def test_an_effect_counts_and_a_save_takes_the_same_text():
    gas = {"name": "gassed", "rule": [{"on": "check", "dm": -1}, {"on": "round", "save": "END", "apply": "dizzy"}]}
    game = travellers(effect=[gas], ana={"effects": ["gassed"]})
    while "save" not in game.asking:
        game.type("")
    assert "END 5: 2D+1 for 5-" in game.asking
    assert "dizzy" in game.type("2 3").log


def test_characteristics_are_added_in_a_contest():
    assert "Ana wins by 1" in travellers().type("roll Ana DEX vs Bo STR", "2 2 3 3").log


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("Sorcery+Magic", "Sorcery 5 + Magic 6: 11 dice, wounds -1"),
        ("sorcery (3)", "Sorcery 5 + Magic 6: 11 dice, wounds -1, threshold 3"),
        ("bod+wil -4 (2)", "3 dice, wounds -1, threshold 2): 11.1%"),
        ("Stealth", "Stealth -1 + Agility 3: 2 dice"),
    ],
)
def test_a_pool_from_the_sheet(line, asked):
    assert asked in runners(stun=3).type(f"roll Mage {line}").reopened().asking


def test_several_oppose_one_throw():
    game = runners().type("roll Mage Sorcery+Magic vs guards Willpower+Intuition", "3h 1h 4h")
    assert "Mage beats Guard 1 by 2." in game.log
    assert "Guard 2 beats Mage by 1." in game.log
    told = "\n".join(map(str, log(game.session, game["Mage"].id)))
    assert "Mage beats Guard 1." in told
    assert "Willpower" not in told
    assert "chance" not in told


def test_the_chance_to_beat_several():
    # The sum over each face f of 1/6 * ((f - 1) / 6) ** 2 is 55 / 216.
    assert "25.5% chance to beat them all" in travellers(more=[{"name": "Cy"}]).type("roll Ana 1D vs Blue 1D").log

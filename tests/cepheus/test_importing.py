"""Cepheus Engine's characters and animals, and twodsix actors with their own gear."""

import json

import pytest
from cepheus_talk import started

from affray.formats.characters import read_characters
from affray.rules import rule_set

CHARACTER = """Odile Marsh    786A9A    Age 38
Scout (5 terms)    Cr12,000
Athletics-1, Gun Combat (slug)-2, Melee (unarmed)-1, Slashing Weapons-1, Zero-G-0
Auto Pistol, Cutlass, Mesh
"""
ANIMAL = """200kg Chaser (Carnivore), Plains Walker, B9A172, #App: 3
Athletics-0, Melee(Natural Weapons)-1, Recon-1
Teeth (2d6), Claws (1d6+2); Shell (4); Speed: 18m
"""


def actor(*items, kind="traveller", **system):
    stats = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
    return {
        "name": "Vey",
        "type": kind,
        "_stats": {"systemId": "twodsix"},
        "system": {"characteristics": {stat: {"value": 8} for stat in stats}, **system},
        "items": [{"name": name, "type": type, "system": figures} for name, type, figures in items],
    }


def test_a_character_and_an_animal_choose_these_rules():
    preview = read_characters(f"{ANIMAL}\n{CHARACTER}")
    assert (preview.rules.name, preview.skipped) == ("cepheus", [])
    animal, person = preview.combatants
    assert animal == {
        "name": "Chaser",
        "side": "Animals",
        "upp": "B9A172",
        "count": 3,
        "pace": 18,
        "skills": "Athletics-0, Natural Weapons-1, Recon-1",
        "weapons": ["Teeth (2d6)", "Claws (1d6+2)"],
        "armor": "Shell (4)",
    }
    assert person["skills"] == "Athletics-1, Gun Combat (slug)-2, Melee (unarmed)-1, Slashing Weapons-1, Zero-G-0"
    assert (person["weapons"], person["armor"]) == (["Auto Pistol", "Cutlass"], "Mesh")
    assert [entry.questions for entry in preview.entries] == [[], []]


@pytest.mark.parametrize(
    ("text", "given", "any_game", "chosen"),
    [
        ("Ann 777777\nRifle-2, Gun Combat-1", None, False, "ct-simple"),
        ("Ann 777777\nSkills: Gun Combat (slug) 2", None, False, "cepheus"),
        (CHARACTER, "ct-book", False, "ct-book"),
        (CHARACTER, "ct-book", True, "cepheus"),
    ],
)
def test_which_rules_are_chosen(text, given, any_game, chosen):
    assert read_characters(text, given and rule_set(given)(), any_game=any_game).rules.name == chosen


def test_an_actor_keeps_its_own_figures():
    gun = {"damage": "3d6-1", "ammo": 24, "rangeBand": "15/60", "rateOfFire": "3", "armorPiercing": 2}
    export = actor(
        ("Gun Combat", "skills", {"value": 2}),
        ("Needle Pistol", "weapon", gun),
        ("Cutlass", "weapon", {"damage": "2d6"}),
        ("Wand", "weapon", {"damage": "@magic"}),
        ("Plated Coat", "armor", {"armor": 7, "equipped": "equipped"}),
    )
    export["effects"] = [{"name": "Weave", "changes": [{"key": "system.primaryArmor.value", "mode": 2, "value": "2"}]}]
    preview = read_characters(json.dumps(export))
    (entry,) = preview.entries
    pistol = {"name": "Needle Pistol", "dice": 3, "plus": -1, "range": "pistol", "skill": "Slug Pistol"}
    assert entry.fields["weapons"] == [
        pistol | {"fires": "1/3", "magazine": 24, "ap": 2},
        {"name": "Cutlass", "dice": 2},
    ]
    assert entry.fields["armor"] == [
        {"name": "Plated Coat", "rating": 7},
        {"name": "Weave", "rating": 2, "layers": True},
    ]
    (question,) = entry.questions
    assert "15/60" in question.text
    assert question.figure == ("Needle Pistol", "range")
    assert question.choices == ("pistol", "shotgun", "assault weapon", "rifle")
    assert (entry.held, [skipped.text for skipped in preview.skipped]) == ("", ["Wand"])


def test_an_animal_actor():
    export = actor(("Horn", "weapon", {"damage": "2d6"}), kind="animal", primaryArmor={"value": 3})
    (fields,) = read_characters(json.dumps(export), rule_set("cepheus")()).combatants
    assert (fields["upp"], fields["armor"], fields["weapons"][0]["skill"]) == ("888888", "Hide (3)", "Natural Weapons")


def test_an_actor_s_bare_hands_keep_their_dice_and_leave_the_gun_in_hand():
    export = actor(("Unarmed", "weapon", {"damage": "2d6"}), ("Rifle", "weapon", {"damage": "3d6"}))
    (fields,) = read_characters(json.dumps(export), rule_set("cepheus")()).combatants
    assert [weapon["name"] for weapon in fields["weapons"]] == ["Rifle", "Unarmed"]
    game = started({"weapons": fields["weapons"], "skills": "Natural Weapons-0"}, range="personal")
    assert game.type("swing Bo", "4 4", "1 2").state("Bo") == "774 hurt"

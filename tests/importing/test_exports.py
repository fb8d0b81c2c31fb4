"""Exports as Commlink6 and Foundry really write them, and a spirit's stat block."""

import json

import pytest
from importing.pastes import only, preview, sample, skipped
from table_talk import fight_of

from affray.engine.actions import plan
from affray.engine.play.grammar import read_action
from affray.errors import Mistake


def runner(guns=(), melee=(), specialization="pistols_heavy"):
    scores = {"BODY": 3, "AGILITY": 5, "REACTION": 3, "STRENGTH": 4, "WILLPOWER": 3, "INTUITION": 3}
    export = {
        "system": "SHADOWRUN6",
        "streetName": "Dohle",
        "attributes": [{"id": name, "modifiedValue": score} for name, score in scores.items()],
        "skills": [{"name": "Feuerwaffen", "id": "firearms", "rating": 4, "specializations": [{"id": specialization}]}],
        "longRangeWeapons": guns,
        "closeCombatWeapons": melee,
    }
    return only(json.dumps(export))


@pytest.mark.parametrize("specialization", ["pistols_light", "pistols_heavy", "holdouts"])
def test_the_ids_of_pistols(specialization):
    assert runner(specialization=specialization).fields["skills"] == "Firearms 4 (Pistols +2)"


def test_a_german_export():
    gun = {"name": "Falke", "subtype": "Schwere Pistolen", "damage": "3K", "attackRating": "11/9/7/-/-"}
    gun |= {"mode": "HM/SM/AM", "ammunition": "18(s)", "accessories": [{"name": "Lasermarkierer"}]}
    predator = {"name": "Ares Predator VI", "damage": "3K", "attackRating": "10/10/8/-/-", "mode": "HM,SM"}
    baton = {"name": "Schockstab", "subtype": "Knüppel", "damage": "5B(e)", "attackRating": "10/-/-/-/-"}
    assert runner([gun, predator], [baton]).fields["weapons"] == [
        {"name": "Falke", "dv": "3P", "ar": "10/8/6/-/-", "modes": "SA/BF/FA", "rounds": 18}
        | {"specialization": "Pistols", "with": ["laser sight"]},
        "Ares Predator VI",
        {"name": "Schockstab", "dv": "5S(e)", "ar": "6/-/-/-/-", "specialization": "Clubs"},
    ]


def test_a_gun_whose_modes_are_in_another_language_is_still_a_gun():
    entry = runner([{"name": "Guêpe", "damage": "3P", "attackRating": "9/9/7/-/-", "mode": "TR", "ammunition": "9"}])
    assert (entry.fields["weapons"][0]["ar"], "firing mode" in entry.questions[0].text) == ("9/9/7/-/-", True)


@pytest.mark.parametrize("added", [0, 4])
def test_a_known_weapon_tells_whether_strength_is_in_melee_ar(added):
    axe = {"name": "Maul", "damage": "5P", "attackRating": f"{9 + added}/-/-/-/-"}
    entry = runner(melee=[axe, {"name": "Katana", "damage": "4P", "attackRating": f"{10 + added}/-/-/-/-"}])
    assert (entry.fields["weapons"], entry.questions) == (
        [{"name": "Maul", "dv": "5P", "ar": "9/-/-/-/-"}, "Katana"],
        [],
    )
    assert "Strength 4" in runner(melee=[axe]).questions[0].text


def test_a_spirit():
    text = "Spirit of Air\nB A R S W L I C M ESS\n2 7 8 1 4 4 4 4 4 4\nDR I/ID AC CM MOVE\n2 12/2 A1, I3 10 5/10/+5\n"
    fields = only(f"{text}Skills: Astral 4\nWeapons: Elemental Attack [DV 4P, Attack Ratings 8/6/1/-/-]").fields
    assert (fields["role"], fields["spirit"], fields["force"]) == ("npc", "air", 4)
    fight = fight_of({"rules": "sr6", "range": "near", "combatant": [fields, runner().fields]})
    spirit = next(c for c in fight.roster() if c.name == "Spirit of Air")
    (attack,) = plan(fight, spirit, read_action(fight, spirit, "ss Dohle")).attacks
    # Agility 7 + Force 4.
    assert [dict(attack.figures)[name] for name in ("pool", "ar", "dv")] == [11, 6, 4]
    assert (spirit.body.physical_size, spirit.body.stun_size) == (10, 0)
    assert not spirit.gives_up(spirit.body.filled(9, 0, False))


def actor(*items, **more):
    data = json.loads(sample("foundry.json"))
    return json.dumps(data | {"items": items} | more)


def test_a_skill_in_the_plural():
    skill = {"name": "Gun Combat (Shotguns)", "type": "skills", "system": {"value": 2}}
    entry = only(actor(skill, {"name": "Shotgun", "type": "weapon"}))
    assert (entry.fields["skills"], entry.held, entry.questions) == ("Shotgun-2", "", [])


@pytest.mark.parametrize("kind", ["animal", "robot"])
def test_an_actor_with_hits(kind):
    system = {"hits": {"value": 14, "max": 18}, "characteristics": {"strength": {"value": 30}}}
    export = actor({"name": "Claws (2x)", "type": "weapon"}, type=kind, system=system)
    fields = only(export).fields
    assert (fields["hits"], fields["current"], fields["weapons"], "upp" in fields) == ("12/6", "8/6", ["Claws"], False)
    assert fields.get("effects") == (["robot"] if kind == "robot" else None)
    unarmed = only(actor({"name": "Tentacles", "type": "weapon"}, type=kind, system=system))
    assert bool(unarmed.held) == (kind == "animal")  # a robot has hands
    with pytest.raises(Mistake, match="nobody for t5"):
        preview(export, "t5")


STRENGTH = "system.characteristics.strength.value"
OLD = {"label": "Muscles", "changes": [{"key": STRENGTH, "mode": 2, "value": "2"}]}
NEW = {"name": "Muscles", "transfer": True, "system": {"changes": [{"key": STRENGTH, "type": "add", "value": 2}]}}
OVERRIDE = {"changes": [{"key": STRENGTH, "mode": 5, "value": "12"}]}


def implant(effect, kept="equipped"):
    return {"_id": "x1", "name": "Implant", "type": "augment", "system": {"equipped": kept}, "effects": [effect]}


@pytest.mark.parametrize(
    ("items", "effects", "full", "current"),
    [
        ([], [OLD], "A", "7"),
        ([implant(NEW)], [], "A", "7"),
        ([implant(OLD)], [OLD | {"origin": "Actor.a.Item.x1"}], "A", "7"),
        ([implant(NEW, "backpack")], [OLD | {"disabled": True}], "8", "5"),
        ([implant(NEW | {"transfer": False})], [], "8", "5"),
        ([implant(NEW)], [OVERRIDE], "C", "9"),
    ],
)
def test_active_effects(items, effects, full, current):
    """The actor has STR 8, and 3 damage to it."""
    fields = only(actor(*items, effects=effects)).fields
    assert (fields["upp"], fields["current"]) == (f"{full}B769C", f"{current}B6")


def test_an_effect_that_cannot_be_worked_out():
    changes = [
        {"key": STRENGTH, "mode": 0, "value": "+@x"},
        {"key": "system.primaryArmor.value", "mode": 2, "value": 2},
    ]
    found = preview(actor(effects=[{"name": "Drug", "changes": changes}]))
    assert ("Drug" in found.entries[0].held, "primaryArmor" in skipped(found)) == (True, True)

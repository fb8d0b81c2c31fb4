"""Spells, traditions and augmentations come in from a stat block and from Commlink6."""

import json

from importing.pastes import only, preview, skipped
from table_talk import fight_of

BLOCK = """Wage Mage
B A R S W L I C M ESS
3 3 3(5) 2 4 4 4 3 5 5
DR I/ID AC CM MOVE
8 9/3 A1, I4 10/10 10/15/+1
Skills: Sorcery 5, Firearms 2
Tradition: Shamanic
Spells: Lightning bolt, Heal, Detect Life
Augmentations: Synaptic booster (Rating 2), bone lacing (aluminium), cybereyes 2
Qualities: Toughness
"""


def made(fields):
    foe = {"name": "Foe", "side": "Other", "spirit": "air", "force": 1}
    return fight_of({"rules": "sr6", "combatant": [{"side": "Own"} | fields, foe]}).roster()[0]


def test_a_stat_block():
    c = made(only(BLOCK).fields)
    assert (c.sheet.spells, c.sheet.tradition) == (("Lightning Bolt", "Heal", "Detect Life"), "shaman")
    assert list(map(str, c.sheet.augmentations)) == ["Synaptic Booster 2", "Bone Lacing (aluminum)", "Toughness"]
    # The printed figures count them already.
    assert (c.stats.reaction, c.stats.initiative_dice, c.stats.defense_rating) == (5, 3, 8)
    assert "cybereyes" in str(skipped(preview(BLOCK)))


def test_an_export():
    scores = dict.fromkeys(("BODY", "AGILITY", "REACTION", "STRENGTH", "WILLPOWER", "INTUITION", "MAGIC"), 4)
    export = {
        "system": "SHADOWRUN6",
        "streetName": "Funke",
        "tradition": "Hermetik",
        "attributes": [{"id": name, "modifiedValue": score} for name, score in scores.items()],
        "skills": [{"id": "sorcery", "name": "Hexerei", "rating": 4}],
        "spells": [{"name": "Feuerball", "id": "fireball"}],
        "adeptPowers": [{"name": "Mystic Armor", "level": 2}],
        "augmentations": [{"name": "Muscle Toner", "level": "2"}],
    }
    c = made(only(json.dumps(export)).fields)
    assert (c.sheet.spells, c.sheet.tradition) == (("Fireball",), "hermetic")
    assert (c.stats.agility, c.stats.defense_rating) == (4, 4 + 2)

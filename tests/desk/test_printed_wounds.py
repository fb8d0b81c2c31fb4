"""The damage that paper gives for an animal's attack."""

import pytest
from table_talk import fight_of

from affray.desk.paper.attack_tables import alone, weapon_tables


# Teeth do 2D, which averages 7, so a wound number of 9 adds 2.
@pytest.mark.parametrize(("weapon", "more", "wound"), [("teeth+1", {}, "2D"), ("teeth", {"wound": 9}, "2D+2")])
def test_an_animal_has_its_own_damage_dice(weapon, more, wound):
    beast = {"name": "Chaser", "side": "Pack", "hits": "20/9", "weapons": [weapon], **more}
    fight = fight_of({"rules": "ct-simple", "combatant": [beast, {"name": "Ana", "side": "Us", "upp": "777777"}]})
    [table] = weapon_tables(alone(fight.rules, fight.roster()[0]))
    assert [told for told in table.listing if told.startswith("Wound")] == [f"Wound: {wound}"]

"""Grenades, bows, ammunition and kits in a stat block."""

from importing.pastes import preview, skipped
from table_talk import fight_of

BLOCK = """Raider
B A R S W L I C ESS
4 4 3 4 3 3 3 2 4.5
DR I/ID AC CM MOVE
8 6/1 A1, I2 10 10/15/+1
Skills: Athletics 4 (Throwing +2), Firearms 4, Biotech 2
Gear: Armor jacket (+4), 2 fragmentation grenades, smoke grenade x3, medkit (rating 3), gas mask, APDS (30), rope
Weapons:
Ares Predator VI [Heavy Pistol, DV 4P, SA/BF, Attack Ratings 10/10/8/-/-, 15(c), w/ explosive rounds]
Bow [Bow, DV 2P, Attack Ratings 2/4/1/-/-]
Throwing knife [Thrown, DV 2P, Attack Ratings 10/9/3/-/-]
Tomahawk [Throwing, DV 3P, Attack Ratings 8/7/-/-/-]
ArmTech MGL-6 [Launcher, DV Grenade, SA, Attack Ratings -/8/8/3/-, 6(c)]
Aztechnology Striker [Missile Launcher, DV 16P, SS, Attack Ratings -/4/10/9/6]
"""


def test_they_are_kept():
    read = preview(BLOCK)
    other = {"name": "Bo", "side": "B", "attributes": read.combatants[0]["attributes"]}
    raider = fight_of({"rules": "sr6", "combatant": [*read.combatants, other]}).roster()[0]
    assert list(map(str, raider.weapons)) == [
        "Ares Predator VI SA 15/15 (Explosive)",
        "Bow 4 20/20",
        "Throwing Knife x3",
        "Tomahawk x1",
        "ArmTech MGL-6 6/6",
        "Fragmentation Grenade x2",
        "Smoke Grenade x3",
    ]
    gun = raider.weapons[0].fitted
    assert (str(gun.dv), [load.name for load in gun.loads]) == ("4P", ["Explosive", "APDS"])
    assert (raider.essence, raider.sheet.medkit, raider.effects[0].effect.name) == (4.5, 3, "gas mask")
    assert len(skipped(read).splitlines()) == 2

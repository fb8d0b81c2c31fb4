"""Stat blocks and Commlink6 exports, held to the pools that they should throw."""

import pytest
from importing.pastes import only, preview, sample, skipped
from table_talk import fight_of

from affray.engine.actions import plan
from affray.engine.play.grammar import read_action


@pytest.fixture(scope="module")
def fight():
    people = [*preview(sample("commlink.json")).combatants, *preview(sample("stat-blocks.txt")).combatants]
    return fight_of({"rules": "sr6", "range": "close", "combatant": people})


def called(fight, name):
    return next(c for c in fight.roster() if c.name == name)


@pytest.mark.parametrize(
    ("who", "line", "pool", "ar", "dv"),
    [
        # Agility 7 + Firearms 4 + Heavy Pistols 2.
        ("Moth", "ss Night Watchman", 13, 8, 4),
        # Agility 7 + Close Combat 2. The export's AR of 14 has Strength in it already.
        ("Moth", "swing Night Watchman katana", 9, 14, 4),
        # Agility 5 + Firearms 4 + 1 for the smartgun, whose +2 AR is in the printed 6.
        ("Night Watchman", "ss Moth", 10, 6, 4),
        # Agility 5 + Close Combat 2 + Clubs 2. The printed AR of 6 lacks Strength 2.
        ("Night Watchman", "swing Moth baton", 9, 8, 5),
        # Agility 4 + Firearms 5 + an expertise, with a gun that is not in the table.
        ("Shift Boss", "ss Moth", 12, 10, 4),
    ],
)
def test_pools(fight, who, line, pool, ar, dv):
    actor = called(fight.copy(), who)
    held = next((w for w in actor.weapons if line.split()[-1] in w.name.lower()), actor.weapons[0])
    actor.weapons = (held,)
    (attack,) = plan(fight, actor, read_action(fight, actor, line)).attacks
    figures = dict(attack.figures)
    assert (figures["pool"], figures["ar"], figures["dv"]) == (pool, ar, dv)


@pytest.mark.parametrize(
    ("who", "role", "reaction", "dice", "dr", "monitor"),
    [("Moth", "npc", 5, 2, 6, 10), ("Night Watchman", "grunt", 4, 1, 8, 11), ("Shift Boss", "npc", 4, 2, 11, 11)],
)
def test_figures_are_kept_as_printed(fight, who, role, reaction, dice, dr, monitor):
    c = called(fight, who)
    found = (c.role, c.stats.reaction, c.stats.initiative_dice, c.stats.defense_rating, c.body.physical_size)
    assert found == (role, reaction, dice, dr, monitor)


def test_what_an_export_has_besides_is_listed():
    assert {item.text for item in preview(sample("commlink.json")).skipped} == {"Guts", "Full Body Armor"}


def test_what_a_block_lacks_is_asked():
    found = preview(sample("stat-blocks.txt").replace(" 8(c),", "").replace("11 8/2", "11 12/2"))
    watchman, boss = ([doubt.text for doubt in entry.questions] for entry in found.entries)
    assert ["Professional Rating" in text for text in watchman] == [True]
    assert ["printed as 12" in boss[0], "magazine" in boss[1]] == [True, True]
    assert "flashlight" in skipped(found)


def test_gear_that_is_not_in_the_tables_brings_its_figures():
    boss = preview(sample("stat-blocks.txt")).combatants[1]
    assert boss["armor"] == [{"name": "Riot plates", "rating": 6}]
    assert boss["weapons"] == [
        {"name": "Harbor Special", "dv": "4P", "ar": "9/8/6/-/-", "modes": "SA", "rounds": 8}
        | {"specialization": "Pistols", "with": ["laser sight"]}
    ]


def test_a_value_that_is_missing_holds_the_block_back():
    assert "8 values" in only("Ganger\nB A R S W L I C ESS\n3 3 3 3 3 3 3 6.0").held


def test_a_roster():
    fields = only("Name\tB\tA\tR\tS\tW\tI\tSkills\tWeapons\nGanger\t3\t4\t3\t3\t2\t2\tFirearms 3\tUzi").fields
    assert (fields["attributes"]["agility"], fields["skills"], fields["weapons"]) == (4, "Firearms 3", ["Uzi"])


def test_a_roster_with_a_column_for_each_skill():
    entry = only("Name,B,A,R,S,W,I,Firearms,Close Combat,Con,Karma\nGanger,3,4,3,3,2,2,3 (Pistols +2),2,,9")
    assert (entry.fields["skills"], entry.held) == ("Firearms-3 (Pistols +2), Close Combat-2", "")

"""Every cell of the bundled gear tables is read, and every column changes how some action goes."""

import csv
import json
import tomllib
from importlib import import_module
from importlib.resources import files
from io import StringIO
from types import SimpleNamespace

import pytest
from mapped import person
from table_talk import fight_of

from affray.ai.tables import QuietTable
from affray.engine.actions import plan
from affray.engine.play.grammar import read_action
from affray.errors import Mistake

READERS = {
    "classic": "gear.weapons",
    "megatraveller": "gear.tables",
    "sr6": "gear.tables",
    "t5": "gear.tables",
    "traveller": "gear.armor",
}
GAMES = {game: import_module(f"affray.rules.{game}.{READERS[game]}") for game in READERS if game != "traveller"}


class GearTable:
    """A bundled file, or a section of one, as rows that each have a `name`."""

    def __init__(self, path, section=""):
        self.package, self.file = path.split("/")
        self.section = section
        self.reader = import_module(f"affray.rules.{self.package}.{READERS[self.package]}")
        self.text = files(self.reader.__package__).joinpath(self.file).read_text("utf-8")

    def __repr__(self):
        return f"{self.package}/{self.file} {self.section}".strip()

    def rows(self):
        if self.file.endswith(".csv"):
            return list(csv.DictReader(self.text.splitlines()))
        data = tomllib.loads(self.text)
        return [{"name": name, **entry} for name, entry in data.get(self.section, data).items()]

    def _written(self, rows):
        if self.file.endswith(".csv"):
            writer = csv.DictWriter(out := StringIO(), rows[0])
            writer.writeheader()
            writer.writerows(rows)
            return out.getvalue()
        entries = {row.pop("name"): row for row in rows}
        data = tomllib.loads(self.text) | {self.section: entries} if self.section else entries
        return "\n".join(f"{json.dumps(key)} = {inline(value)}" for key, value in data.items())

    def change(self, monkeypatch, indexes, column, value):
        rows = self.rows()
        for index in indexes:
            rows[index][column] = value
        changed, folder = SimpleNamespace(read_text=lambda _: self._written(rows)), files(self.reader.__package__)
        shelf = SimpleNamespace(joinpath=lambda name: changed if name == self.file else folder / name)
        monkeypatch.setattr(self.reader, "files", lambda _: shelf)
        forget_gear()


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {inline(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


@pytest.fixture(autouse=True)
def fresh_gear():
    yield
    forget_gear()


def forget_gear():
    for game in GAMES.values():
        game.bundled_gear.cache_clear()


def trial(row, value, line="attack Bo", range="short", ana=(), bo=(), **scene):
    """The named row's new value, and an action of Ana's that should then go differently."""
    return SimpleNamespace(row=row, value=value, line=line, ana=dict(ana), bo=dict(bo), scene={"range": range, **scene})


def armed(*weapons, **more):
    return {"weapons": list(weapons), **more}


def firing(weapon, value, line="attack Bo", ana=(), **more):
    return trial(weapon, value, line, ana=armed(weapon, **dict(ana)), **more)


def shot_in(armor, value, weapon="Rifle", **more):
    return trial(armor, value, ana=armed(weapon), bo={"armor": armor}, **more)


CLUMSY, DEFT, WOUNDED = {"upp": "727777"}, {"upp": "7F7777"}, {"current": "999"}
ARMOR_COLUMNS = {"none": [], "jack": "Jack", "mesh": "Mesh", "cloth": "Cloth", "reflec": "Reflec", "ablat": "Ablat"}
BANDS = ("close", "short", "medium", "long", "very_long")

CLASSIC_WEAPONS = {
    "name": firing("Rifle", "Musket"),
    "kind": firing("Rifle", "melee"),
    "skill": firing("Rifle", "Sniping", ana={"skills": "Combat Rifleman-2"}),
    "ammo": trial("ACR", "DS", ana=armed("ACR HE")),
    "mode": firing("Rifle", "auto", "attack Bo single"),
    "dice": firing("Rifle", 1),
    **{column: firing("Rifle", -9, bo={"armor": armor}) for column, armor in ARMOR_COLUMNS.items()},
    "combat": firing("Rifle", 9, bo={"armor": "Combat Armor"}),
    **{band: firing("Rifle", 9, range=band.replace("_", " ")) for band in BANDS},
    "required": firing("Rifle", 1, ana=CLUMSY),
    "below": firing("Rifle", -5, ana=CLUMSY),
    "advantage": firing("Rifle", 20, ana=DEFT),
    "above": firing("Rifle", 5, ana=DEFT),
    "weakened": firing("Sword", -1, ana=WOUNDED),
    "block": trial("Sword", -1, ana=armed("Club"), bo=armed("Sword")),
    "magazine": firing("Rifle", 2, "panic Bo"),
    "rounds": firing("Rifle", 3),
    "throws": firing("Rifle", 2),
    "reload": trial("Rifle", 3, "reload", ana=armed({"name": "Rifle", "loaded": 1})),
    "traits": firing("Rifle", "slow", "panic Bo"),
    "note": firing("Rifle", "It kicks"),
}
MEGATRAVELLER_WEAPONS = {
    "name": firing("Rifle", "Musket"),
    "fires_as": firing("Rifle", "handgun", range="long"),
    "skill": firing("Rifle", "Sniping", ana={"skills": "Combat Rifleman-2"}),
    "rounds": firing("Rifle", 2),
    "pen": firing("Rifle", 20, bo={"armor": "Cloth"}),
    "atten": firing("Rifle", 1, bo={"armor": "Mesh"}, range="medium"),
    "damage": firing("Rifle", 1),
    "reach": firing("Rifle", "medium", range="long"),
    "auto": firing("Rifle", 2, "auto Bo"),
    "block": trial("Sword", 1, ana=armed("Club"), bo=armed("Sword"), range="close"),
    "traits": firing("Rifle", "laser", bo={"armor": "Reflec"}),
}
TRAVELLER_ARMOR = {
    "name": shot_in("Mesh", "Chain"),
    "also": trial("Flak Jacket", ["Vest"], bo={"armor": "Vest"}),
    "value": shot_in("Mesh", 9),
    "melee": shot_in("Jack", 9, "Sword", range="close"),
    "laser": shot_in("Reflec", 1, "Laser Rifle"),
    "covers": shot_in("Combat Armor", ["head"]),
    "layers": trial("Reflec", False, bo={"armor": "Reflec and Cloth"}),
}
CLASSIC_ARMOR = {**TRAVELLER_ARMOR, "column": shot_in("Mesh", "combat"), "shift": shot_in("Diplo", -9)}
T5_WEAPONS = {
    "name": firing("Rifle", "Musket"),
    "also": trial("Rifle", ["Musket"], ana=armed("Musket")),
    "range": firing("Rifle", 1, range="long"),
    "effects": firing("Rifle", "Bullet-6"),
    "auto": firing("Rifle", True, "auto Bo"),
    "knowledge": firing("Rifle", "Beams", ana={"skills": "Beams-3"}),
    "traits": firing("Rifle", ["grenade"], "aimed Bo"),
    "cloud": firing("Smoke Grenade", "tranq gas", "throw Bo", range=10),
}
T5_ARMOR = {
    "name": shot_in("Mesh", "Chain"),
    "also": trial("Mesh", ["Chain"], bo={"armor": "Chain"}),
    "value": shot_in("Mesh", 1),
    "ablative": shot_in("Ablat", False, "Laser Rifle"),
}
SR6_WEAPONS = {
    "name": firing("Uzi IV", "Sten"),
    "short": trial("Uzi IV", "Sten", ana=armed("Sten")),
    "dv": firing("Uzi IV", "9P"),
    "modes": firing("Uzi IV", "SA", "burst Bo"),
    "ar": firing("Uzi IV", "1/1/1/-/-"),
    "rounds": firing("Uzi IV", 3, "burst Bo"),
    "specialization": firing("Uzi IV", "Pistols", ana={"skills": "Firearms 4 (Pistols +2)"}),
    "hands": trial("Uzi IV", 2, "sa Bo Uzi Predator", ana=armed("Uzi IV", "Ares Predator VI")),
}
SR6_ARMOR = {
    "name": shot_in("Lined Coat", "Duster", "Uzi"),
    "short": trial("Lined Coat", "Duster", bo={"armor": "Duster"}),
    "rating": shot_in("Lined Coat", 12, "Uzi"),
    "adds": trial("Helmet", "", "fa Bo", bo={"armor": ["Helmet", "Full Body Armor"]}),
}
SR6_MODES = {
    "name": trial("burst", "sa", "burst Bo"),
    "setting": trial("burst", "SA", "burst Bo", ana=armed("Ruger")),
    "spread": trial("burst", "free", "burst Bo Cy"),
    "rounds": trial("burst", 6, "burst Bo"),
    "ar": trial("burst", -1, "burst Bo"),
    "dv": trial("burst", 5, "burst Bo"),
    "minors": trial("wide", 9, "wide Bo Cy"),
    "high_velocity": trial("burst", "yes", "burst Bo"),
    "core_ar": trial("burst", -1, "burst Bo", options={"firing-modes": "core"}),
    "core_minors": trial("wide", 9, "wide Bo Cy", options={"firing-modes": "core"}),
}

ARMOR = GearTable("traveller/armor.toml")
TABLES = [
    ("ct-simple", GearTable("classic/weapons.csv"), CLASSIC_WEAPONS),
    ("ct-simple", ARMOR, CLASSIC_ARMOR),
    ("megatraveller", GearTable("megatraveller/weapons.csv"), MEGATRAVELLER_WEAPONS),
    ("t5", GearTable("t5/gear.toml", "weapons"), T5_WEAPONS),
    ("t5", GearTable("t5/gear.toml", "armor"), T5_ARMOR),
    ("sr6", GearTable("sr6/weapons.csv"), SR6_WEAPONS),
    ("sr6", GearTable("sr6/armor.csv"), SR6_ARMOR),
    ("sr6", GearTable("sr6/modes.csv"), SR6_MODES),
]
EACH_TABLE = [pytest.param(*each, id=repr(each[1])) for each in TABLES]
EACH_COLUMN = [
    pytest.param(rules, table, column, tried, id=f"{rules} {table} {column}")
    for rules, table, trials in (*TABLES, ("megatraveller", ARMOR, TRAVELLER_ARMOR))
    for column, tried in trials.items()
]


def outcome(rules, tried):
    """The action's figures and what it leaves, under a few seeds. None if it is refused."""
    given = {"Ana": tried.ana, "Bo": tried.bo, "Cy": {"side": "B"}}
    people = [person(rules, name, (), role="npc") | fields for name, fields in given.items()]
    scene = tried.scene | ({"range": "near"} if rules == "sr6" else {})
    try:
        fight = fight_of({"rules": rules, "combatant": [{k: c[k] for k in c if k != "at"} for c in people], **scene})
        ana = fight.roster()[0]
        fight.stages.clear()
        planned = plan(fight, ana, read_action(fight, ana, tried.line))
    except Mistake:
        return None
    found = [planned.cost, planned.remark, [attack.figures for attack in planned.attacks]]
    for seed in range(20):
        played = fight.copy()
        played.push(*planned.stages)
        played.play_out(QuietTable(seed))
        found += [(c.body, played.rules.card(played, c).supplies) for c in played.roster()]
    return found


@pytest.mark.parametrize(("rules", "table", "trials"), EACH_TABLE)
def test_every_column_is_tried(rules, table, trials):
    assert {column for row in table.rows() for column in row} == set(trials)


@pytest.mark.parametrize(("rules", "table", "column", "tried"), EACH_COLUMN)
def test_a_column_has_an_effect(rules, table, column, tried, monkeypatch):
    before = outcome(rules, tried)
    indexes = [index for index, row in enumerate(table.rows()) if row["name"] == tried.row]
    table.change(monkeypatch, indexes, column, tried.value)
    assert outcome(rules, tried) != before


@pytest.mark.parametrize(("rules", "table", "trials"), EACH_TABLE)
def test_no_cell_of_a_weapons_later_rows_or_any_last_row_is_ignored(rules, table, trials, monkeypatch):
    """A changed cell gives other gear, or is refused. All first rows are read alike, so the last stands for them."""
    game = GAMES[rules.replace("ct-simple", "classic")]
    usual, rows = game.bundled_gear(), table.rows()
    later = [index for index in range(1, len(rows)) if rows[index]["name"] == rows[index - 1]["name"]]
    ignored = []
    for index in {*later, len(rows) - 1}:
        for column, tried in trials.items():
            value = 7 if isinstance(tried.value, int) and not isinstance(tried.value, bool) else tried.value
            if str(rows[index].get(column, False)) == str(value):
                continue
            table.change(monkeypatch, [index], column, value)
            try:
                if game.bundled_gear() == usual:
                    ignored.append((rows[index]["name"], column))
            except ValueError:
                assert index in later
    assert ignored == []

"""Preparing several encounters, running them in turn, and taking them elsewhere."""

from io import BytesIO

import pytest
from PIL import Image
from referees import ANA, HOUSE, Referee

from affray.desk.campaigns.fights import pass_time
from affray.desk.encounters.from_file import prepare_from
from affray.desk.encounters.saved import copy_encounter, move_encounter, new_encounter, notes_on, prepared
from affray.desk.encounters.starting import start_encounter
from affray.desk.encounters.view import encounter_rows
from affray.desk.setup import edits
from affray.desk.setup.editor import SetupEditor
from affray.desk.setup.maps import ChooseMap, Stand
from affray.desk.setup.view import as_file
from affray.desk.storage import map_files
from affray.desk.storage.desk_store import DeskStore
from affray.desk.storage.exports import exported, restore
from affray.errors import Illegal, NeedsConsent
from affray.formats.scenario import load
from affray.session.session import Session


def png(red=0):
    Image.new("RGB", (150, 100), (red, 0, 0)).save(file := BytesIO(), "png")
    return file.getvalue()


@pytest.fixture
def referee(tmp_path):
    """Ambush, Bridge and Cellar are prepared, as encounters 1 to 3."""
    referee = Referee(tmp_path / "data").do(edits.Add([ANA]), edits.KeepParty("Party", "Saturday"))
    referee.type("2 thugs").do(edits.SetScene("title", "Ambush"), edits.SetScene("about", "At dusk.\nThey want cash."))
    referee.prepare().type("guard").do(edits.SetScene("title", "Bridge"))
    referee.prepare().type("3 pirates").do(edits.SetScene("title", "Cellar"))
    yield referee
    referee.shelf.close()


def listed(referee, *fields, campaign="Saturday"):
    rows = encounter_rows(referee.shelf, campaign and referee.campaign(campaign))
    return [" ".join(getattr(row, field) for field in ("title", *fields)) for row in rows]


def ana_in(fight):
    return next(c for c in fight.roster() if c.name == "Ana")


def fight_through(referee, encounter, *lines):
    return referee.rule(start_encounter(referee.shelf, encounter), *lines, "finish")


def test_each_takes_the_party_as_it_stands_and_is_carried_in_turn(referee):
    first = start_encounter(referee.shelf, 1)
    assert listed(referee, "state") == ["Ambush running", "Bridge prepared", "Cellar prepared"]
    assert notes_on(referee.shelf, first) == "At dusk.\nThey want cash."
    referee.carry(referee.rule(first, "set Ana current 5A9", "set Ana loaded 4", "finish"))
    waiting = [editor.fight() for editor in prepared(referee.shelf, referee.campaign().id)]
    assert [(fight.title, str(ana_in(fight).body)) for fight in waiting] == [("Bridge", "5A9"), ("Cellar", "5A9")]
    referee.carry(fight_through(referee, 2, "set Ana current 3A9"))
    assert (str(referee.people["Ana"].body), referee.weapons("Ana")) == ("3A9", ("Rifle 4/20",))
    assert listed(referee, "state") == ["Ambush fought", "Bridge fought", "Cellar prepared"]


@pytest.mark.parametrize("doing", ["start", "pass time"])
def test_moving_on_asks_about_a_fight_that_the_roster_lacks(referee, doing):
    def move_on(settling):
        if doing == "start":
            return start_encounter(referee.shelf, 2, settling)
        return pass_time(referee.campaign(), "1 minute", 0, settling)

    first = start_encounter(referee.shelf, 1)
    for lines, code in ((), "not-finished"), (("set Ana loaded 4", "finish"), "not-carried"):
        referee.rule(first, *lines)
        with pytest.raises(NeedsConsent, match="Ambush") as refusal:
            move_on("ask")
        assert refusal.value.code == code
    move_on("carry")
    assert referee.weapons("Ana") == ("Rifle 4/20",)


def test_a_fight_that_was_given_up_for_another_is_not_asked_about(referee):
    start_encounter(referee.shelf, 1)
    referee.carry(referee.rule(start_encounter(referee.shelf, 1, "anyway"), "finish"))
    assert Session(referee.shelf, start_encounter(referee.shelf, 2)).fight.title == "Bridge"


def test_gear_issued_for_a_later_encounter_outlasts_an_earlier_one(referee):
    referee.do(edits.Change(referee.who("Ana"), {"weapons": ["Shotgun"]}, keep_weapons=True))
    referee.carry(fight_through(referee, 1, "set Ana loaded 4"))
    assert referee.weapons("Ana") == ("Shotgun 10/10", "Rifle 4/20")


def test_copies_are_numbered_and_apart_and_the_order_is_the_referees(referee):
    referee.encounter = copy_encounter(referee.shelf, 1)
    referee.type("thug")
    assert listed(referee, "opposition")[:2] == ["Ambush 2 \u00d7 Thug", "Ambush 2 3 \u00d7 Thug"]
    move_encounter(referee.shelf, 3, 1)
    move_encounter(referee.shelf, 1, 2)
    assert listed(referee) == ["Cellar", "Ambush 2", "Bridge", "Ambush"]


def test_undo_is_each_encounters_own(referee):
    referee.encounter = 2
    referee.retrace(back=True)
    assert listed(referee) == ["Ambush", "Saturday against Opposition", "Cellar"]


def test_a_blank_one_is_not_listed_and_is_used_again(referee):
    assert new_encounter(referee.shelf) == new_encounter(referee.shelf) == 4
    assert listed(referee, campaign=None) == []


def test_they_outlast_their_fights_and_their_campaign(referee):
    referee.shelf.delete(fight_through(referee, 1))
    referee.shelf.delete(referee.campaign().id)
    assert listed(referee, "state", campaign=None) == ["Ambush prepared", "Bridge prepared", "Cellar prepared"]


def put_on_a_map(referee):
    digest = map_files.keep(referee.shelf, "Cave 15x10.png", png())
    referee.do(ChooseMap(digest=digest), Stand("Ana", (1, 2)), Stand("Pirate 1", (9, 4)))


def test_an_export_holds_them_with_their_maps_however_many_came_since(referee, tmp_path):
    put_on_a_map(referee)
    for red in range(1, map_files.MOST_KEPT + 2):
        map_files.keep(referee.shelf, "other.png", png(red))
    fight_through(referee, 1)
    there = Referee(tmp_path / "there").type("thug")
    restore(there.shelf, exported(referee.shelf, referee.campaign().id), "file")
    assert listed(there, "state", "map") == ["Ambush fought ", "Bridge prepared ", "Cellar prepared Cave 15x10.png"]
    cellar = prepared(there.shelf, there.campaign().id)[1].fight()
    assert (cellar.ground.picture.fresh, ana_in(cellar).place) == (png(), (1, 2))
    assert listed(there, "opposition", campaign=None) == ["A fight Thug"]


def test_a_file_saved_with_an_uploaded_map_opens_here_elsewhere_and_in_the_terminal(referee, tmp_path):
    put_on_a_map(referee)
    referee.do(edits.Bring(0, anyway=True), edits.Add([ANA | {"at": [1, 2]}]))
    saved = as_file(referee.bench).encode()
    here = referee.prepare(None).do(edits.OpenScenario("cellar.toml", saved)).bench.fight()

    there = Referee(tmp_path / "there")
    with pytest.raises(Illegal, match="Cave 15x10") as refusal:
        there.do(edits.OpenScenario("cellar.toml", saved))
    assert refusal.value.code == "needs-map"
    there.do(edits.OpenScenario("cellar.toml", saved, map_files.keep(there.shelf, "Cave (1).png", png())))

    (tmp_path / "Cave 15x10.png").write_bytes(png())
    (file := tmp_path / "cellar.toml").write_bytes(saved)
    store = DeskStore(tmp_path / "third")
    added = SetupEditor(store, prepare_from(store, str(file), 0)).fight()
    for fight in (here, there.bench.fight(), load(str(file)), added):
        places = {c.name: c.place for c in fight.roster()}
        assert (fight.ground.picture.fresh, places["Ana"], places["Pirate 1"]) == (png(), (1, 2), (9, 4))


def test_a_scenario_of_opposition_with_its_house_rules_joins_a_campaign(referee, tmp_path):
    (tmp_path / "house.toml").write_bytes(HOUSE)
    (file := tmp_path / "Dock.toml").write_text(
        'rules = "house.toml"\n[[combatant]]\nname = "Bo"\nside = "Gang"\nupp = "777777"\narmor = "Duster"'
    )
    referee.encounter = prepare_from(referee.shelf, str(file), referee.campaign().id)
    assert [(c.name, c.side) for c in referee.people.values()] == [("Ana", "Party"), ("Bo", "Gang")]
    with pytest.raises(Illegal, match="another game"):
        prepare_from(referee.shelf, "sr6-alley", referee.campaign().id)
    assert listed(referee) == ["Ambush", "Bridge", "Cellar", "Dock"]


@pytest.mark.parametrize(
    ("work", "loss"),
    [
        (edits.OpenScenario("sr6-alley"), "another game"),
        (edits.Add([ANA | {"upp": "222222"}]), "Ana would replace"),
        (edits.SetOption("darkness", "total"), "options"),
    ],
)
def test_choosing_a_campaign_asks_before_it_discards_work(referee, work, loss):
    before = referee.prepare(None).do(work).latest
    with pytest.raises(NeedsConsent, match=loss):
        referee.do(edits.Bring(referee.campaign().id))
    assert referee.latest == before
    assert str(referee.do(edits.Bring(referee.campaign().id, anyway=True)).bench.party[0].body) == "8A9"


def test_an_npc_stays_when_the_roster_gains_their_name(referee):
    referee.campaign().edit("rename Ana to Guard")
    referee.encounter = 2
    assert [(c.name, c.side) for c in referee.people.values()] == [("Guard", "Party"), ("Guard B", "Opposition")]


def test_someone_moved_to_the_opposition_stops_being_a_pc(referee):
    referee.do(edits.Add([ANA | {"name": name} for name in ("Bo", "Cy", "Di")]))
    bo, cy = referee.who("Bo", "Cy")
    referee.do(edits.Change([bo, *referee.who("Ana")], {"side": "Opposition"}))
    referee.do(edits.Rewrite(cy, ANA | {"name": "Cy", "side": "Opposition"}))
    assert [c.name for c in referee.people.values() if c.role == "pc" or c.orders.dice != "program"] == ["Di"]
    referee.carry(referee.fought())
    ana = ana_in(referee.campaign().session.fight)
    assert (ana.role, ana.orders.dice) == ("pc", "main")

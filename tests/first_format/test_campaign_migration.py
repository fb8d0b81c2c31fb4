"""Campaigns that the first release saved come to own their rules, gear and fights. See make_samples.py."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from affray.desk.campaigns import fights as campaign_fights
from affray.desk.campaigns.campaign import Campaign
from affray.desk.campaigns.scenarios import campaign_fight
from affray.desk.setup import edits
from affray.desk.setup.editor import SetupEditor
from affray.desk.storage.desk_store import DeskStore
from affray.desk.storage.exports import exported, restore
from affray.errors import StorageTrouble
from affray.session.storage import migrations
from affray.session.storage.store import CAMPAIGN, FILE_NAME, Store

GUNMAN = {"name": "Gunman", "side": "Gang", "upp": "777777"}


def sample(name):
    return gzip.decompress(Path(__file__).with_name(f"{name}.gz").read_bytes())


@pytest.fixture
def folder(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(sample(FILE_NAME))
    return tmp_path


@pytest.fixture
def shelf(folder):
    with closing(DeskStore(folder)) as opened:
        yield opened


def own(campaign):
    fights = campaign_fights.fights_of(campaign.session.store, campaign)
    return [(fight.id, fight.carried, fight.changed) for fight in fights if fight.own]


def armed(campaign, weapon):
    """The rules of its next fight, and what a stranger's weapon is under them."""
    fight, _ = campaign_fight(campaign, {"combatant": [GUNMAN | {"weapons": weapon}]}, None, {}, print)
    return fight.rules, str(fight.roster()[0].weapons[0])


def test_each_campaign_gets_its_own_fights_and_a_copy_gets_none(shelf):
    found = {saved.title: own(Campaign.numbered(shelf, saved.id)) for saved in shelf.fights(CAMPAIGN)}
    assert found == {
        "Saturday": [(3, False, False), (2, True, False)],
        "Saturday 2": [],
        "Tuesday": [(6, False, False)],
        "Plain": [],
    }
    assert len({saved.uid for saved in shelf.fights(CAMPAIGN)}) == 4


@pytest.mark.parametrize("name", ["Saturday", "Saturday 2"])
def test_house_rules_and_own_gear_are_the_campaigns_and_travel(shelf, name):
    there = DeskStore(None)
    restore(there, exported(shelf, Campaign.named(shelf, name).id), "file")
    rules, weapon = armed(Campaign.named(there, name), "Hand Cannon")
    assert (rules.title, rules.options["aiming-dm"], rules.options["darkness"]) == ("Our table", "3", "none")
    assert weapon == "Hand Cannon 4/4"


def test_a_scenario_with_no_gear_changes_nothing_of_a_migrated_campaigns(shelf):
    saturday = Campaign.named(shelf, "Saturday")
    assert campaign_fight(saturday, {"combatant": [GUNMAN]}, None, {}, print)[1] == saturday.rules


def test_gear_that_was_never_written_down_is_kept_and_bundled_gear_is_todays(shelf):
    assert armed(Campaign.named(shelf, "Tuesday"), "Revolver")[1] == "Revolver 9/9"
    plain = Campaign.named(shelf, "Plain")
    assert (plain.rules.base, plain.session.fight.rules.gear) == (None, plain.session.fight.rules.bundled_gear())


def test_a_fight_with_issued_gear_is_still_carried_without_a_question(shelf):
    saturday = Campaign.named(shelf, "Saturday")
    campaign_fights.carry(shelf, saturday, campaign_fights.next_to_carry(shelf, saturday))
    (ana,) = saturday.party
    assert (str(ana.body), [w.name for w in ana.weapons]) == ("488", ["Shotgun", "Hand Cannon"])


def test_the_set_up_keeps_its_people_its_issued_gear_and_its_undo(shelf):
    bench = SetupEditor(shelf, 1)
    (thug, _), fight = bench.setup.people, bench.fight()
    assert [c.name for c in fight.roster()] == ["Ana", "Thug", "Boss"]
    assert (fight.roster()[0].weapons[0].name, fight.rules.options["darkness"]) == ("Shotgun", "total")
    edits.retrace(shelf, 1, bench.latest.version, back=True)
    assert list(SetupEditor(shelf, 1).setup.people) == [thug]


@pytest.mark.parametrize("order", [("saturday", "fight"), ("fight", "saturday")])
def test_exports_restore_and_the_campaign_finds_its_fight(order):
    here, there = DeskStore(None), DeskStore(None)
    numbers = {name: restore(here, sample(f"{name}.affray"), name) for name in order}
    saturday = Campaign.named(here, "Saturday")
    assert (own(saturday), str(saturday.party[0].body)) == ([(numbers["fight"], True, False)], "588")
    rules, weapon = armed(saturday, "Hand Cannon")
    assert (rules.options["aiming-dm"], weapon) == ("3", "Hand Cannon 4/4")
    restore(there, exported(here, saturday.id), "again")
    assert own(Campaign.named(there, "Saturday")) == [(2, True, False)]


def contents(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute("PRAGMA user_version").fetchall(), list(db.iterdump())


def test_a_migration_that_fails_changes_nothing(folder, monkeypatch):
    def full(db):
        raise sqlite3.OperationalError("database or disk is full")

    before = contents(folder)
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "_number_entries", full)
        with pytest.raises(StorageTrouble, match="Nothing was changed"):
            Store(folder)
    assert contents(folder) == before
    with closing(Store(folder)) as store:
        assert store.fight(3).campaign == 1


def test_a_migrated_file_has_the_tables_of_a_new_one(shelf):
    def tables(store):
        names = store._rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: store._rows(f"PRAGMA table_info({name})") for (name,) in names}

    assert tables(shelf) == tables(DeskStore(None))

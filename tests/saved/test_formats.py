"""What was saved in any format opens whole. The samples never change: if one fails, write a migration."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from affray.desk.campaigns.campaign import Campaign
from affray.desk.setup.editor import SetupEditor
from affray.desk.storage.keys import Keys
from affray.session.commands.entries import enter
from affray.session.session import Session
from affray.session.storage.store import CAMPAIGN, FILE_NAME, FORMAT
from affray.session.views.view import log, view

HERE = Path(__file__).parent


@pytest.fixture(params=[n for n in range(1, FORMAT + 1) if (HERE / f"format-{n}.json").exists()])
def sample(request, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((HERE / f"format-{request.param}.sqlite3.gz").read_bytes()))
    return Keys(tmp_path), json.loads((HERE / f"format-{request.param}.json").read_text())


def test_every_fight_shows_what_it_did_and_can_be_undone_and_finished(sample):
    store, record = sample
    assert {str(saved.id) for saved in (*store.fights(), *store.fights(CAMPAIGN))} == set(record)
    for number, was in record.items():
        session = Session(store, int(number))
        assert (session.fight.title, session.fight.round) == (was["title"], was["round"])
        assert sorted([row.name, row.stats, row.condition] for row in view(session).rows) == was["rows"]
        assert [list(line.faces) for line in log(session) if line.number] == was["throws"]
        enter(session, "undo all")
        enter(session, "redo all")
        if session.questions:
            enter(session, "auto fight")
        assert session.fight.outcome


def test_an_old_fight_is_listed_under_the_name_of_its_house_rules(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((HERE / "format-1.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        titled = ('"title":"t5"', '"title":"Ours"')
        db.execute("UPDATE parts SET data = CAST(replace(data, ?, ?) AS BLOB) WHERE fight = 5", titled)
    listed = {saved.id: saved.rules for saved in Keys(tmp_path).listing()}
    assert (listed[5], listed[6]) == ("Ours", "megatraveller")


def test_the_campaign_the_set_up_and_the_keys(sample):
    store, _ = sample
    campaign, setup = Campaign.named(store, "Court"), SetupEditor(store, 1).setup
    # 116, and four rounds of healing.
    assert [(c.name, sum(c.body.stats)) for c in campaign.party] == [("Marquis", 12)]
    assert campaign.carried(Session(store, 9))
    assert [entry["name"] for entry in setup.entries] == ["Mott"]
    assert setup.empty_fight().rules.options["aiming-dm"] == "3"
    assert store.seat("sample").fight == 1

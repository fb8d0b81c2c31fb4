"""Characters between fights, and fights between machines."""

import json

import pytest
from duels import duel, in_order
from table_talk import Game, affray, exact_state, ruin

from affray.desk.campaigns.campaign import Campaign
from affray.desk.storage.desk_store import DeskStore
from affray.desk.storage.exports import exported, restore
from affray.desk.storage.keys import Keys, Seat
from affray.errors import Illegal, Mistake
from affray.formats.scenario import examples, load, set_up
from affray.referee.party import players
from affray.session.session import Session
from affray.session.unattended import everything
from affray.session.views.view import view


def founded(store, fight):
    return Campaign.found(store, "Saturday", fight.rules, players(fight.roster()))


def roster(campaign):
    return {row.name: (row.stats, row.condition, row.weapons) for row in view(campaign.session).rows}


@pytest.fixture
def fought():
    """Ana has fired once and taken 4 points, which were first blood."""
    scenario = duel("ct-book", ana={"role": "pc", "upp": "787777", "morale": 9}, bo={"weapons": "Revolver"})
    game = Game(in_order(scenario), store=DeskStore(None))
    campaign = founded(game.session.store, game.fight)
    return game.type("fire Bo", "1 1", "fire Ana", "6 6", "1 1 2", "1", "finish"), campaign


def test_wounds_morale_and_ammunition_go_on_to_the_next_fight(fought):
    game, campaign = fought
    campaign.carry(game.session)
    scenario = duel("ct-simple", ana={"side": "Gold", "at": -9, "weapons": "Dagger"})
    ana, _ = set_up(scenario, party=campaign.party).roster()
    assert (str(ana.body), ana.morale, str(ana.weapons[0])) == ("387", 9, "Revolver 5/6")
    assert (ana.side, ana.place, ana.body.blooded, ana.last_turn) == ("Gold", -9, False, 0)


def test_a_scenario_need_hold_only_the_opposition_and_the_dead_stay_out(fought):
    game, campaign = fought
    campaign.enroll([game["Bo"]], "the fight")
    campaign.edit("set Bo condition dead")
    thugs = {"rules": "ct-book", "range": 30, "combatant": [{"name": "Thug", "side": "Gang", "upp": "777777"}]}
    assert [(c.name, c.place) for c in set_up(thugs, party=campaign.party).roster()] == [("Ana", 0), ("Thug", 30)]


def test_a_fight_is_carried_once_and_that_can_be_undone(fought):
    game, campaign = fought
    before = roster(campaign)
    campaign.carry(game.session)
    campaign.pass_time("10 minutes")
    with pytest.raises(Illegal, match="already"):
        Campaign.named(game.session.store, "saturday").carry(game.session)
    campaign.edit("undo 2")
    assert roster(campaign) == before
    campaign.carry(game.session)
    assert roster(campaign)["Ana"][0] == "387"


def test_a_fight_is_not_carried_over_later_changes_to_the_roster(fought):
    game, campaign = fought
    campaign.edit("set Ana condition dead")
    with pytest.raises(Illegal, match="Ana did not start"):
        campaign.carry(game.session)
    campaign.carry(game.session, anyway=True)
    assert roster(campaign)["Ana"][1] == "hurt"


def test_an_unfinished_fight_is_not_carried(fought):
    game, campaign = fought
    with pytest.raises(Illegal, match="not a finished fight"):
        campaign.carry(game.type("reopen").session)


def test_time_heals_and_says_when_they_will_be_fit(fought):
    game, campaign = fought
    campaign.carry(game.session)
    campaign.pass_time("2 days")
    (row,) = view(campaign.session).rows
    assert (row.stats, row.outlook) == ("587", "fit after 30 min of Medical-1 care, or 1 day of rest")
    campaign.pass_time("30 minutes", medic=1)
    assert roster(campaign)["Ana"][:2] == ("787", "unhurt")


@pytest.mark.parametrize("example", examples())
def test_every_game_carries_its_state_into_a_second_fight(example):
    store, fight = DeskStore(None), load(example)
    campaign = founded(store, fight)
    first = Session.start(store, fight, 2, unattended=everything)
    campaign.carry(first)
    left = {row.name: row for row in view(first).rows}
    for name, (stats, condition, weapons) in roster(campaign).items():
        assert (stats, weapons) == (left[name].stats, left[name].weapons)
        assert condition == left[name].condition.replace("stunned", "hurt")
    for c in campaign.party:
        campaign.edit(f"set @{c.id} condition hurt")
    assert Session.start(store, load(example, party=campaign.party), 3, unattended=everything).fight.outcome


def test_a_roster_does_not_cross_between_games(fought):
    with pytest.raises(Illegal, match="another game"):
        load("t5-cantina", party=fought[1].party)


def test_a_fight_and_a_campaign_move_to_another_machine(fought, tmp_path):
    game, campaign = fought
    campaign.carry(game.session)
    there = DeskStore(tmp_path)
    Game(duel(), store=there)
    moved = Session(there, restore(there, exported(game.session.store, game.session.id), "fight"))
    assert exact_state(moved) == exact_state(game.session)
    for _ in range(2):
        restore(there, exported(campaign.session.store, campaign.session.id), "campaign")
    assert roster(Campaign.named(there, "Saturday 2")) == roster(campaign)
    assert Campaign.named(there, "Saturday").carried(moved)
    moved.undo()
    assert moved.questions


@pytest.mark.parametrize(
    "spoil", [lambda data: b"hello", lambda data: data[:5000], lambda data: data.replace(b"Fighter", b"Fightex")]
)
def test_a_damaged_file_is_refused_and_adds_nothing(fought, spoil):
    session, there = fought[0].session, DeskStore(None)
    with pytest.raises(Mistake, match=r"^old\.affray: "):
        restore(there, spoil(exported(session.store, session.id)), "old.affray")
    assert there.fights() == []


def test_the_commands(tmp_path):
    def run(*arguments, data="here", **keywords):
        done = affray(*arguments, "--data", tmp_path / data, **keywords)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    run("campaign", "new", "Court", "marquis")
    run("play", "marquis", "--campaign", "court", "--typed", "none", typing=["set Marquis stats 116", "finish"])
    assert "Marquis comes from The Marquis walks the gauntlet: 116" in run("campaign", "carry", "Court")
    assert "fit in 3 min" in run("campaign", "pass", "Court", "1", "minute")
    run("campaign", "edit", "Court", "set", "Marquis", "condition", "dead")
    run("campaign", "edit", "Court", "undo")
    run("export", "Court", tmp_path / "court.affray")
    assert affray("export", "Court", tmp_path / "court.affray", "--data", tmp_path / "here").returncode == 2
    run("restore", tmp_path / "court.affray", data="there")
    log = json.loads(run("play", "marquis", "--campaign", "Court", "--auto", "--json", data="there"))["log"]
    assert any("Marquis throws initiative" in line and "wounds +" in line for line in log)


def test_newcomers_get_the_gear_as_the_campaign_has_it(tmp_path):
    someone = '[[combatant]]\nname = "{}"\nside = "Crew"\nupp = "777777"\nweapons = ["Revolver"]\n'
    (tmp_path / "house.toml").write_text('rules = "ct-simple"\nweapon = ["Revolver: magazine 9"]')
    (tmp_path / "ana.toml").write_text('rules = "house.toml"\n' + someone.format("Ana"))
    (tmp_path / "bo.toml").write_text('rules = "house.toml"\n' + someone.format("Bo"))
    affray("campaign", "new", "Saturday", tmp_path / "ana.toml", "--data", tmp_path)
    shown = affray("campaign", "add", "Saturday", tmp_path / "bo.toml", "--data", tmp_path)
    assert shown.stdout.count("Revolver 9/9") == 2


def test_a_link_follows_within_its_campaign_and_never_to_another(tmp_path):
    keys, starport = Keys(tmp_path), load("starport")
    for name in ("Saturday", "Tuesday", "Friday"):
        Campaign.found(keys, name, starport.rules, players(starport.roster()))

    def fight(campaign):
        assert affray("play", "starport", "--campaign", campaign, "--data", tmp_path).returncode == 0
        return keys.fights()[0].id

    saturday, tuesday = (keys.give(Seat(fight(name), "reyes")) for name in ("Saturday", "Tuesday"))
    stays = keys.seat(tuesday)
    assert keys.elsewhere(fight("Friday"), ["reyes"]) == {}
    stranger = keys.give(Seat(Session.start(keys, starport).id, "reyes"))
    keys.bring(again := fight("Saturday"), ["reyes"])
    assert (keys.seat(saturday), keys.seat(tuesday)) == (Seat(again, "reyes"), stays)
    assert keys.seat(stranger).fight != again


def test_a_damaged_campaign_is_deleted_once_confirmed_and_nothing_else_is(tmp_path):
    store, starport = DeskStore(tmp_path), load("starport")
    kept, fight = founded(store, starport), Session.start(store, starport)
    ruin(tmp_path, Campaign.found(store, "Tuesday", starport.rules, ()).session.id)

    def run(*words, typing=()):
        done = affray("campaign", *words, "--data", tmp_path, typing=typing)
        return done.stdout + done.stderr

    assert "is damaged" in run("show", "Tuesday")
    assert "It is kept" in run("delete", "tuesday", typing=[""])
    assert 'Deleted the campaign "Tuesday"' in run("delete", "tuesday", typing=["y"])
    assert "Tuesday" not in run("show")
    for was in (kept.session, fight):
        assert exact_state(Session(store, was.id)) == exact_state(was)
